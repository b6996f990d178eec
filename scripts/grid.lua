-- Cross a Moving AI map, with diagonal moves.
--   pacrepl run grid -l arena.map --set start=1,11 --set goal=40,30
-- (0,0) is the top left cell. A state is the number y * width + x.
local map = pac.layout("islands")
local width, diagonal = map.width, math.sqrt(2)

local function nearestOpen(cell, step)
  while map:isWall(cell % width, math.floor(cell / width)) and cell >= 0 and cell < width * map.height do
    cell = cell + step
  end
  return { x = cell % width, y = math.floor(cell / width) }
end
local start = pac.param("start", nearestOpen(0, 1))
local goal = pac.param("goal", nearestOpen(width * map.height - 1, -1))

local function isWater(x, y) return map:at(x, y) == "W" end
local function isSolid(x, y) return map:isWall(x, y) and not isWater(x, y) end
assert(not isSolid(start.x, start.y), "the start is not on open ground; choose another with --set start=x,y")
assert(not isSolid(goal.x, goal.y), "the goal is not on open ground; choose another with --set goal=x,y")

local up = map.start and 1 or -1 -- A Pacman layout counts y upward.
-- Water can be crossed but not entered from land, so to a walk that starts on land it is a wall.
local startsAfloat = isWater(start.x, start.y)
local isWall = startsAfloat and isSolid or map.isWall
local goalX, goalY, goalCell = goal.x, goal.y, goal.y * width + goal.x

function getStartState() return start.y * width + start.x end

function isGoalState(cell) return cell == goalCell end

function getPosition(cell) return cell % width, math.floor(cell / width) end

function formatState(cell) return ("(%d,%d)"):format(getPosition(cell)) end

local function stepsFrom(cell)
  local x, y = getPosition(cell)
  local north, south = not isWall(x, y + up) and cell + up * width, not isWall(x, y - up) and cell - up * width
  local east, west = not isWall(x + 1, y), not isWall(x - 1, y)
  local steps = {}
  if north then steps[#steps + 1] = { north, "North", 1 } end
  if south then steps[#steps + 1] = { south, "South", 1 } end
  if east then steps[#steps + 1] = { cell + 1, "East", 1 } end
  if west then steps[#steps + 1] = { cell - 1, "West", 1 } end
  -- A diagonal move cuts no corner.
  if north and east and not isWall(x + 1, y + up) then steps[#steps + 1] = { north + 1, "NorthEast", diagonal } end
  if north and west and not isWall(x - 1, y + up) then steps[#steps + 1] = { north - 1, "NorthWest", diagonal } end
  if south and east and not isWall(x + 1, y - up) then steps[#steps + 1] = { south + 1, "SouthEast", diagonal } end
  if south and west and not isWall(x - 1, y - up) then steps[#steps + 1] = { south - 1, "SouthWest", diagonal } end
  return steps
end

-- Whether a move goes from land to water, by either way round if it is diagonal.
local function embarks(from, to)
  local x, y = getPosition(from)
  local toX, toY = getPosition(to)
  if not isWater(x, y) then return isWater(toX, toY) or isWater(toX, y) or isWater(x, toY) end
  return isWater(toX, toY) and not (isWater(toX, y) and isWater(x, toY))
end

local function stepsExcept(isBarred)
  return function(cell)
    local steps = {}
    for _, step in ipairs(stepsFrom(cell)) do
      if not isBarred(cell, step[1]) then steps[#steps + 1] = step end
    end
    return steps
  end
end

-- On land every move can be made backward at the same cost.
getSuccessors, getPredecessors = stepsFrom, stepsFrom
if startsAfloat or isWater(goalX, goalY) then
  getSuccessors = stepsExcept(embarks)
  getPredecessors = stepsExcept(function(cell, from) return embarks(from, cell) end)
end

function getGoalStates() return { goalCell } end

function octileHeuristic(cell)
  local across, down = math.abs(cell % width - goalX), math.abs(math.floor(cell / width) - goalY)
  return math.max(across, down) + (diagonal - 1) * math.min(across, down)
end

defaults = { ties = "deep" }
