-- Collect every key of a maze in which each key opens a door.
local rows = pac.lines(pac.param("file", "in/keys.txt"))
local robots = pac.param("robots", 1)
local g = {}
local spots = {}
local nkeys = 0
for y, r in ipairs(rows) do
  g[y] = {}
  for x = 1, #r do
    local c = r:sub(x, x)
    g[y][x] = c
    if c:match("%l") then
      spots[c] = { x, y }
      nkeys = nkeys + 1
    elseif c == "@" then
      spots["1"] = { x, y }
    end
  end
end

local start = { "1" }
if robots == 4 then
  local x, y = unpack(spots["1"])
  g[y][x], g[y - 1][x], g[y + 1][x], g[y][x - 1], g[y][x + 1] = "#", "#", "#", "#", "#"
  spots["1"], spots["2"], spots["3"], spots["4"], start =
    { x - 1, y - 1 }, { x + 1, y - 1 }, { x - 1, y + 1 }, { x + 1, y + 1 }, { "1", "2", "3", "4" }
end

local edges = {}
-- hand-written BFS: pac.costs gives no paths, so it cannot say which doors are passed
for name, p in pairs(spots) do
  local q = { { p[1], p[2], 0, pac.set {} } }
  local seen = { [p[2] * 100 + p[1]] = true }
  edges[name] = {}
  for _, n in ipairs(q) do
    local x, y, d, need = unpack(n)
    local c = g[y][x]
    if c:match("%l") and d > 0 then
      table.insert(edges[name], { key = c, id = c:byte() - 96, d = d, need = need })
    end
    if c:match("%a") and d > 0 then
      need = need:with(c:lower():byte() - 96)
    end
    for _, v in ipairs { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } } do
      local a, b = x + v[1], y + v[2]
      if g[b][a] ~= "#" and not seen[b * 100 + a] then
        seen[b * 100 + a] = true
        q[#q + 1] = { a, b, d + 1, need }
      end
    end
  end
end

function getStartState()
  return { at = start, have = pac.set {} }
end

function isGoalState(s)
  return #s.have == nkeys
end

function getSuccessors(s)
  local out = {}
  for i, at in ipairs(s.at) do
    for _, e in ipairs(edges[at]) do
      if not s.have:has(e.id) and #e.need:difference(s.have) == 0 then
        local to = pac.copy(s.at)
        to[i] = e.key
        out[#out + 1] = { { at = to, have = s.have:with(e.id) }, e.key, e.d }
      end
    end
  end
  return out
end
