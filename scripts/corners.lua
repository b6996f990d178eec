-- Visit all four corners of a maze.
-- A state is where Pacman stands, and the set of corners (1 to 4) left to visit.
local maze = pac.layout("fourRooms")
local corners = maze.corners

local function arrive(at, left)
  for i, corner in ipairs(corners) do
    if corner.x == at.x and corner.y == at.y then left = left:without(i) end
  end
  return { x = at.x, y = at.y, left = left }
end

function getStartState() return arrive(maze.start, pac.range(4)) end

function isGoalState(state) return #state.left == 0 end

function getSuccessors(state)
  local successors = {}
  for i, to in ipairs(maze:neighbours(state)) do
    successors[i] = { arrive(to, state.left), to.action, 1 }
  end
  return successors
end

-- For pictures: the corners that are left.
function getMarks(state)
  local marks = {}
  for i, corner in ipairs(state.left:list()) do marks[i] = corners[corner] end
  return marks
end

-- Weak: Pacman must at least get to the farthest corner, were there no walls.
function manhattanHeuristic(state)
  local farthest = 0
  for _, i in ipairs(state.left:list()) do
    farthest = math.max(farthest, math.abs(state.x - corners[i].x) + math.abs(state.y - corners[i].y))
  end
  return farthest
end

-- Better: the same, going round the walls.
function farthestHeuristic(state)
  local farthest = 0
  for _, i in ipairs(state.left:list()) do
    farthest = math.max(farthest, maze:distance(state, corners[i]))
  end
  return farthest
end

local function shortestTour(from, left)
  local shortest = #left == 0 and 0 or math.huge
  for _, i in ipairs(left:list()) do
    shortest = math.min(shortest, maze:distance(from, corners[i]) + shortestTour(corners[i], left:without(i)))
  end
  return shortest
end

-- Exact: try every order of the corners that are left.
function tourHeuristic(state) return shortestTour(state, state.left) end

defaults = { heuristic = "tour" }
