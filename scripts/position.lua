-- Walk to one cell of a maze.
--   pacrepl run position -l courtyard --set goal=1,1 --set cost=west
local maze = pac.layout("hedges")
local corner = { x = 1, y = 1 }
local start = pac.param("start", maze.start or corner)
local goal = pac.param("goal", #maze.food == 1 and maze.food[1] or corner)
assert(not maze:isWall(start), "the start is in a wall or outside the maze; choose another with --set start=x,y")
assert(not maze:isWall(goal), "the goal is in a wall or outside the maze; choose another with --set goal=x,y")

-- Entering column x costs base^x, which makes Pacman keep to the east or the west.
local bases = { unit = 1, east = 0.5, west = 2 }
local base = bases[pac.param("cost", "unit", { "unit", "east", "west" })]
local cheapestStep = math.min(base, base ^ (maze.width - 2))

function getStartState() return start end

function isGoalState(state) return state.x == goal.x and state.y == goal.y end

function getSuccessors(state)
  local successors = {}
  for i, to in ipairs(maze:neighbours(state)) do
    successors[i] = { { x = to.x, y = to.y }, to.action, base ^ to.x }
  end
  return successors
end

function manhattanHeuristic(state)
  return cheapestStep * (math.abs(state.x - goal.x) + math.abs(state.y - goal.y))
end

function euclideanHeuristic(state)
  return cheapestStep * math.sqrt((state.x - goal.x) ^ 2 + (state.y - goal.y) ^ 2)
end

-- These two let -a bidirectional search from the goal as well.
function getGoalStates() return { goal } end

function getPredecessors(state)
  local predecessors = {}
  for i, from in ipairs(maze:neighbours(state)) do
    predecessors[i] = { { x = from.x, y = from.y }, "back", base ^ state.x }
  end
  return predecessors
end

defaults = { heuristic = "manhattan" }
