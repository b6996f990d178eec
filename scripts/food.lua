-- Eat every dot in a maze.
-- A state is where Pacman stands, and the set of dots left, numbered as in maze.food.
local maze = pac.layout("pantry")

function getStartState()
  return { x = maze.start.x, y = maze.start.y, dots = pac.range(#maze.food) }
end

function isGoalState(state) return #state.dots == 0 end

function getSuccessors(state)
  local successors = {}
  for i, to in ipairs(maze:neighbours(state)) do
    successors[i] = { { x = to.x, y = to.y, dots = state.dots:without(maze:foodAt(to)) }, to.action, 1 }
  end
  return successors
end

-- For pictures: the dots that are left.
function getMarks(state)
  local marks = {}
  for i, dot in ipairs(state.dots:list()) do marks[i] = maze.food[dot] end
  return marks
end

-- Weak: each dot takes at least a step.
function countHeuristic(state) return #state.dots end

-- Better when dots are few: Pacman must at least get to the farthest.
function farthestHeuristic(state)
  local farthest = 0
  for _, dot in ipairs(state.dots:list()) do
    farthest = math.max(farthest, maze:distance(state, maze.food[dot]))
  end
  return farthest
end

local between = maze:distances(maze.food)
local spanningTree = pac.memoize(function(dots) return pac.mst(between, dots) end)

local distancesFrom = pac.memoize(function(x, y)
  local distances = {}
  for i, dot in ipairs(maze.food) do distances[i] = maze:distance(x, y, dot) end
  return distances
end)

-- Strong: Pacman walks to some dot, and his way on from there joins them all.
function treeHeuristic(state)
  if #state.dots == 0 then return 0 end
  local distances, nearest = distancesFrom(state.x, state.y), math.huge
  for _, dot in ipairs(state.dots:list()) do
    if distances[dot] < nearest then nearest = distances[dot] end
  end
  return nearest + spanningTree(state.dots)
end

-- Strongest, but slow for each state: a lower bound on the whole walk from here through the dots.
-- Among corridors it is exact. In a wide room it is still admissible, but may be inconsistent.
function tourHeuristic(state)
  return pac.tour(between, state.dots, distancesFrom(state.x, state.y))
end

defaults = { heuristic = "tree" }
