-- k best loopless routes: Yen's algorithm by hand on top of pac.solve.
local adj = {}
local w = {}
local GOAL = 4900
local K = pac.param("k", 5)
for _, l in ipairs(pac.lines("in/roads.txt")) do
  local a, b, t = l:match("road (%d+) (%d+) (%d+)")
  if a then
    local v = { tonumber(a), tonumber(b) }
    for i = 1, 2 do
      adj[v[i]] = adj[v[i]] or {}
      table.insert(adj[v[i]], { v[3 - i], v[3 - i], tonumber(t) })
      w[v[i] * 10000 + v[3 - i]] = tonumber(t)
    end
  end
end

function getStartState()
  return 1
end

function isGoalState(n)
  return n == GOAL
end

function getSuccessors(n)
  return adj[n]
end

local toGoal = pac.costs { start = GOAL }

function heuristic(n)
  return toGoal:get(n)
end

local found = { pac.solve {} }
local pool = {}
local seen = {}
while #found < K do
  local last = found[#found].states
  local g = 0
  local root = {}
  for i = 1, #last - 1 do
    local cut = {}
    for _, p in ipairs(found) do
      if pac.equal({ unpack(p.states, 1, i) }, { unpack(last, 1, i) }) then
        cut[p.states[i + 1]] = true
      end
    end
    local r = pac.solve {
      start = last[i],
      getSuccessors = function(n)
        local out = {}
        for _, e in ipairs(adj[n]) do
          if not root[e[1]] and not (n == last[i] and cut[e[1]]) then
            out[#out + 1] = e
          end
        end
        return out
      end,
      heuristic = heuristic,
    }
    if r.status == "solved" then
      local states = { unpack(last, 1, i - 1) }
      for _, s in ipairs(r.states) do
        states[#states + 1] = s
      end
      if not seen[pac.key(states)] then
        seen[pac.key(states)] = true
        pool[#pool + 1] = { cost = g + r.cost, states = states }
      end
    end
    root[last[i]] = true
    g = g + w[last[i] * 10000 + last[i + 1]]
  end
  table.sort(pool, function(a, b)
    return a.cost < b.cost
  end)
  found[#found + 1] = table.remove(pool, 1)
end

for _, p in ipairs(found) do
  io.write(p.cost, " ")
end

print()
