-- Maximise released pressure. mode=neg: the natural negative cost.
-- mode=loss: cost = pressure NOT released; answer = T*total - cost.
local T = pac.param("minutes", 30)
local mode = pac.param("mode", "loss")
local rate = {}
local adj = {}
local useful = {}
local total = 0
for _, l in ipairs(pac.lines("in/valves.txt")) do
  local n, r, rest = l:match("Valve (%u+) has flow rate=(%d+); tunnels lead to valves (.*)")
  rate[n], adj[n], total = tonumber(r), {}, total + r
  for m in rest:gmatch("%u+") do
    table.insert(adj[n], { m, m, 1 })
  end
  if rate[n] > 0 then
    useful[#useful + 1] = n
  end
end

local dist = {}
for n in pairs(adj) do
  dist[n] = pac.costs {
    start = n,
    getSuccessors = function(v)
      return adj[v]
    end,
  }
end

function getStartState()
  return { at = "AA", left = T, open = pac.set {} }
end

function isGoalState(s)
  return s.left == 0
end

function getSuccessors(s)
  if s.left == 0 then
    return {}
  end
  local shut = 0
  for i, v in ipairs(useful) do
    if not s.open:has(i) then
      shut = shut + rate[v]
    end
  end
  local out = { { { at = "", left = 0, open = s.open }, "stop", mode == "neg" and 0 or shut * s.left } }
  for i, v in ipairs(useful) do
    local d = dist[s.at]:get(v) + 1
    if not s.open:has(i) and d < s.left then
      out[#out + 1] = {
        { at = v, left = s.left - d, open = s.open:with(i) },
        v,
        mode == "neg" and -rate[v] * (s.left - d) or shut * d,
      }
    end
  end
  return out
end

function heuristic(s)
  local h = 0
  if s.left > 0 then
    for i, v in ipairs(useful) do
      if not s.open:has(i) then
        h = h + rate[v] * math.min(s.left, dist[s.at]:get(v) + 1)
      end
    end
  end
  return h
end

print("answer = " .. T * total .. " - cost")
