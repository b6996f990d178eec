-- Release the most pressure in the time that there is.
local minutes = pac.param("minutes", 30)
local rate, tunnels, useful, distance = {}, {}, {}, {}
for _, line in ipairs(pac.lines("../everyday/in/valves.txt")) do
  local name, flow, rest = line:match("Valve (%u+) has flow rate=(%d+); tunnels lead to valves (.*)")
  rate[name], tunnels[name] = tonumber(flow), {}
  for to in rest:gmatch("%u+") do table.insert(tunnels[name], { to, to, 1 }) end
  if rate[name] > 0 then table.insert(useful, name) end
end
for name in pairs(tunnels) do
  distance[name] = pac.costs { start = name, getSuccessors = function(at) return tunnels[at] end }
end

function getStartState() return { at = "AA", left = minutes, open = pac.set {} } end
function isGoalState(s) return s.left == 0 end
function getSuccessors(s)
  local steps = { { { left = 0 }, "stop", 0 } }
  for i, valve in ipairs(useful) do
    local left = s.left - distance[s.at]:get(valve) - 1
    if left > 0 and not s.open:has(i) then
      table.insert(steps, { { at = valve, left = left, open = s.open:with(i) }, valve, rate[valve] * left })
    end
  end
  return steps
end

defaults = { objective = "max" }
