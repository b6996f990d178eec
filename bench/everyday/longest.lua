-- Longest simple path 1 -> 36. Every node has a budget top[n] (its longest edge); cost = budget wasted.
-- Answer = sum(top) - cost.
local adj = {}
local top = {}
local total = 0
local GOAL = 36
for _, l in ipairs(pac.lines("in/junctions.txt")) do
  local a, b, w = l:match("(%d+) (%d+) (%d+)")
  a, b, w = tonumber(a), tonumber(b), tonumber(w)
  for _, e in ipairs { { a, b }, { b, a } } do
    adj[e[1]] = adj[e[1]] or {}
    table.insert(adj[e[1]], { e[2], w })
    top[e[1]] = math.max(top[e[1]] or 0, w)
  end
end

top[1] = 0
for _, w in pairs(top) do
  total = total + w
end

function getStartState()
  return { at = 1, seen = pac.set { 1 } }
end

function isGoalState(s)
  return s.at == GOAL
end

function getSuccessors(s)
  local out = {}
  for _, e in ipairs(adj[s.at]) do
    if not s.seen:has(e[1]) then
      local seen = s.seen:with(e[1])
      local cost = top[e[1]] - e[2]
      if e[1] == GOAL then
        for n, w in pairs(top) do
          if not seen:has(n) then
            cost = cost + w
          end
        end
      end
      out[#out + 1] = { { at = e[1], seen = seen }, e[1], cost }
    end
  end
  return out
end

print("answer = " .. total .. " - cost")
