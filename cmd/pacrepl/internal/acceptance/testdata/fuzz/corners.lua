-- Heuristics for scripts/corners.lua. Those named wrong... are so on some maze.
local function manhattan(a, b) return math.abs(a.x - b.x) + math.abs(a.y - b.y) end

local function define(name, estimate)
  _G[name .. "Heuristic"] = function(state, problem)
    local left = {}
    for i, corner in ipairs(state.left:list()) do left[i] = problem.layout.corners[corner] end
    return estimate(state, left, function(a, b) return problem.layout:distance(a, b) end)
  end
end

local function sum(at, left, distance)
  local total = 0
  for _, corner in ipairs(left) do total = total + distance(at, corner) end
  return total
end

local function greedy(at, left, distance)
  local total = 0
  while #left > 0 do
    table.sort(left, function(a, b) return distance(at, a) > distance(at, b) end)
    total = total + distance(at, left[#left])
    at = table.remove(left)
  end
  return total
end

define("wrongSum", function(at, left) return sum(at, left, manhattan) end)
define("rightMean", function(at, left, distance) return sum(at, left, distance) / math.max(#left, 1) end)
define("wrongGreedy", greedy)
define("rightFirst", function(at, left, distance) return left[1] and distance(at, left[1]) or 0 end)
define("rightCount", function(_, left) return #left end)
define("wrongStraightFarthest", function(at, left, distance)
  table.sort(left, function(a, b) return manhattan(at, a) > manhattan(at, b) end)
  return left[1] and distance(at, left[1]) or 0
end)
