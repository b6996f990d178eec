-- Push every box onto a target, in the fewest moves or the fewest pushes.
--   pacrepl run sokoban --set file=collection.xsb --set level=3 --set metric=pushes
-- A collection is text (.xsb, .sok), run-length encoded or not, or XML (.slc).
local example = [[
  #####
###.  ##
#  $#  #
# .$@  #
#   #$.#
##     #
 #######
]]
local level = pac.levels(pac.param("file") or example, pac.param("level", 1))
local metric = pac.param("metric", "moves", { "moves", "pushes" })

-- Cells are numbered row by row, with a margin of wall all round.
local rows, width = level.rows, level.width + 2
local function cellAt(point) return (point.y + 1) * width + point.x + 1 end

local isWall, targets, boxes = {}, {}, {}
for cell = 1, width * (level.height + 2) do isWall[cell] = true end
for y, row in ipairs(rows) do
  for x in row:gmatch("()[^#]") do isWall[y * width + x] = false end
end
for i, target in ipairs(level.targets) do targets[i] = cellAt(target) end
for i, box in ipairs(level.boxes) do boxes[i] = cellAt(box) end
local steps, names, targetSet = { -width, width, 1, -1 }, { "Up", "Down", "Right", "Left" }, pac.set(targets)

-- Returns the lowest cell that the player can walk to, and a map that has "reached" at each of them.
local function flood(from, boxList)
  local seen = { unpack(isWall) }
  for _, box in ipairs(boxList) do seen[box] = true end
  local queue, lowest = { from }, from
  seen[from] = "reached"
  for _, cell in ipairs(queue) do
    if cell < lowest then lowest = cell end
    for _, step in ipairs(steps) do
      local to = cell + step
      if not seen[to] then
        seen[to] = "reached"
        queue[#queue + 1] = to
      end
    end
  end
  return lowest, seen
end

-- pushes[cell][i] takes a lone box from cell to target i. A square from which it reaches none is dead.
local pushes, isLive = {}, {}
for cell in ipairs(isWall) do pushes[cell], isLive[cell] = {}, false end
for i, target in ipairs(targets) do
  local pulls = pac.costs { start = target, getSuccessors = function(cell)
    local pulled = {}
    for _, step in ipairs(steps) do
      if isWall[cell + step] == false and isWall[cell + 2 * step] == false then
        table.insert(pulled, { cell + step, step })
      end
    end
    return pulled
  end }
  for cell, costs in ipairs(pushes) do
    costs[i] = pulls:get(cell) or math.huge
    isLive[cell] = isLive[cell] or costs[i] < math.huge
  end
end

-- Nothing in a full two-by-two block can move again, so each of its boxes must be home.
local function isFrozen(box, all)
  for _, corner in ipairs { box, box - 1, box - width, box - width - 1 } do
    local isFull, isHome = true, true
    for _, cell in ipairs { corner, corner + 1, corner + width, corner + width + 1 } do
      if not isWall[cell] then isFull, isHome = isFull and all:has(cell), isHome and targetSet:has(cell) end
    end
    if isFull and not isHome then return true end
  end
  return false
end

local function push(all, box, step)
  if not isLive[box + step] or all:has(box + step) then return nil end
  local after = all:without(box):with(box + step)
  return not isFrozen(box + step, after) and after
end

local function moveSuccessors(state)
  local successors = {}
  for i, step in ipairs(steps) do
    local to, after = state.player + step, state.boxes
    if after:has(to) then after = push(after, to, step) end
    if after and not isWall[to] then table.insert(successors, { { player = to, boxes = after }, names[i], 1 }) end
  end
  return successors
end

-- Walking is free here, so the player is put on the lowest cell in reach, and like states merge.
local function settled(player, all) return { player = flood(player, all:list()), boxes = all } end

local function pushSuccessors(state)
  local successors, boxList = {}, state.boxes:list()
  local _, seen = flood(state.player, boxList)
  for _, box in ipairs(boxList) do
    for i, step in ipairs(steps) do
      local after = seen[box - step] == "reached" and push(state.boxes, box, step)
      if after then
        local action = ("(%d,%d) %s"):format(box % width - 1, box / width - 1, names[i])
        table.insert(successors, { { player = box, boxes = after }, action, 1 })
      end
    end
  end
  for _, successor in ipairs(successors) do successor[1] = settled(successor[1].player, successor[1].boxes) end
  return successors
end

function getStartState()
  if metric == "pushes" then return settled(cellAt(level.player), pac.set(boxes)) end
  return { player = cellAt(level.player), boxes = pac.set(boxes) }
end

function isGoalState(state) return state.boxes == targetSet end

getSuccessors = metric == "pushes" and pushSuccessors or moveSuccessors

-- Each box needs a target of its own: take the cheapest way to pair them off.
function matchingHeuristic(state) return pac.matching(pushes, state.boxes) end

function formatState(state)
  local text = {}
  for y, row in ipairs(rows) do
    text[y] = row:gsub("()[^#]", function(x)
      local cell = y * width + x
      local letters = state.boxes:has(cell) and "$*" or cell == state.player and "@+" or " ."
      return targetSet:has(cell) and letters:sub(2) or letters:sub(1, 1)
    end)
  end
  return table.concat(text, "\n")
end

defaults = { ties = "deep" }
