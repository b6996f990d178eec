-- The five fastest routes: pacrepl run kbest.lua --best 5
local roads = {}
for _, line in ipairs(pac.lines("../everyday/in/roads.txt")) do
  local a, b, time = line:match("road (%d+) (%d+) (%d+)")
  for from, to in pairs(a and { [a] = b, [b] = a } or {}) do
    roads[from] = roads[from] or {}
    table.insert(roads[from], { to, to, tonumber(time) })
  end
end

function getStartState() return "1" end
function isGoalState(town) return town == "4900" end
function getSuccessors(town) return roads[town] end

local toGoal = pac.costs { start = "4900" }
function heuristic(town) return toGoal:get(town) end
