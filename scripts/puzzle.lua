-- Slide tiles into order, on a board of any size.
--   pacrepl run puzzle --set tiles="1 2 0 3 4 5" --set width=3
-- A state lists the tiles row by row. The goal is 0 1 2 ..., and 0 is the blank.
local tiles = pac.param("tiles", { 8, 0, 6, 5, 4, 7, 2, 3, 1 })
local size = #tiles
local width = pac.param("width", math.floor(math.sqrt(size)))
assert(width >= 2 and width % 1 == 0 and size % width == 0 and size >= 2 * width,
  "the tiles must fill two or more rows and columns; give --set width=N for a board that is not square")

-- Cells count from 1, so tile t belongs in cell t + 1.
local row, column, moves, isListed = {}, {}, {}, {}
for cell = 1, size do
  row[cell], column[cell] = math.floor((cell - 1) / width), (cell - 1) % width
  moves[cell], isListed[tiles[cell]] = {}, true
  if cell > width then table.insert(moves[cell], { cell - width, "Up" }) end
  if cell + width <= size then table.insert(moves[cell], { cell + width, "Down" }) end
  if column[cell] > 0 then table.insert(moves[cell], { cell - 1, "Left" }) end
  if column[cell] < width - 1 then table.insert(moves[cell], { cell + 1, "Right" }) end
end
for tile = 0, size - 1 do assert(isListed[tile], "the tiles must be 0 to " .. size - 1 .. ", once each") end

-- Each move is one swap and one step of the blank, so the two counts keep the same parity.
local function isSolvable()
  local parity = 0
  for cell, tile in ipairs(tiles) do
    if tile == 0 then parity = parity + row[cell] + column[cell] end
    for later = cell + 1, size do
      if tiles[later] < tile then parity = parity + 1 end
    end
  end
  return parity % 2 == 0
end

function getStartState() return tiles end

function getStartStates()
  if isSolvable() then return { tiles } end
  print("No moves can solve this board: it is one swap of two tiles away from a board that can be solved.")
  return {}
end

function isGoalState(board)
  for cell = 1, size do
    if board[cell] ~= cell - 1 then return false end
  end
  return true
end

function getSuccessors(board)
  local blank, successors = 1, {}
  while board[blank] ~= 0 do blank = blank + 1 end
  for i, move in ipairs(moves[blank]) do
    local moved = { unpack(board) }
    moved[blank], moved[move[1]] = board[move[1]], 0
    successors[i] = { moved, move[2], 1 }
  end
  return successors
end

-- These two let -a bidirectional search from the goal as well. Any move can be undone.
function getGoalStates()
  local board = {}
  for cell = 1, size do board[cell] = cell - 1 end
  return { board }
end
getPredecessors = getSuccessors

function formatState(board)
  local text = {}
  for cell, tile in ipairs(board) do
    text[cell] = (column[cell] > 0 and " " or cell > 1 and "\n" or "") .. ("%2s"):format(tile > 0 and tile or ".")
  end
  return table.concat(text)
end

function manhattanHeuristic(board)
  local sum = 0
  for cell, tile in ipairs(board) do
    if tile > 0 then sum = sum + math.abs(row[cell] - row[tile + 1]) + math.abs(column[cell] - column[tile + 1]) end
  end
  return sum
end

-- Of the tiles in their own row or column, all but the longest ordered run must step out and back.
local function detours(board, first, last, stride, line)
  local atHome, runEnds = 0, {}
  for cell = first, last, stride do
    local tile = board[cell]
    if tile > 0 and line[tile + 1] == line[cell] then
      local length = 1
      while runEnds[length] and runEnds[length] < tile do length = length + 1 end
      atHome, runEnds[length] = atHome + 1, tile
    end
  end
  return 2 * (atHome - #runEnds)
end

function linearConflictHeuristic(board)
  local sum = manhattanHeuristic(board)
  for first = 1, size, width do sum = sum + detours(board, first, first + width - 1, 1, row) end
  for first = 1, width do sum = sum + detours(board, first, size, width, column) end
  return sum
end

-- The abstract problem: a few tiles alone on the board. Its state is a number with a digit for each tile's cell.
local function patternOf(group)
  local goal = 0
  for i, tile in ipairs(group) do goal = goal + tile * size ^ (i - 1) end
  return pac.patternDatabase {
    getGoalStates = function() return { goal } end,
    getPredecessors = function(key)
      local cells, rest, place, steps = {}, key, 1, {}
      for i = 1, #group do cells[i], rest = rest % size + 1, math.floor(rest / size) end
      for _, cell in ipairs(cells) do
        for _, move in ipairs(moves[cell]) do
          local to, isFree = move[1], true
          for _, other in ipairs(cells) do isFree = isFree and other ~= to end
          if isFree then steps[#steps + 1] = { key + (to - cell) * place, move[2], 1 } end
        end
        place = place * size
      end
      return steps
    end,
  }
end

-- Tiles that are neighbours get in each other's way, so groups are cut from a snake two rows thick.
local snake, patterns = {}, {}
local function alongSnake(tile)
  local band, across = math.floor(row[tile + 1] / 2), column[tile + 1]
  return band * width + (band % 2 == 0 and across or width - 1 - across)
end
for tile = 1, size - 1 do snake[tile] = tile end
table.sort(snake, function(a, b) return alongSnake(a) < alongSnake(b) end)
local groupSize = pac.param("group", math.min(math.floor(size / 2), math.floor(math.log(2 ^ 21, size))))
assert(groupSize >= 1, "a group holds at least one tile")
for first = 1, #snake, groupSize do
  local group = { unpack(snake, first, math.min(first + groupSize - 1, #snake)) }
  table.insert(patterns, { tiles = group, distance = patternOf(group) })
end

-- No move counts in two groups, so their distances add up.
local function sumOfPatterns(digitOf)
  local sum = 0
  for _, pattern in ipairs(patterns) do
    local group, key = pattern.tiles, 0
    for i = #group, 1, -1 do key = key * size + digitOf[group[i] + 1] end
    sum = sum + pattern.distance(key)
  end
  return sum
end

-- A square board flipped about its diagonal is just as hard, which gives a second opinion.
local flip = {}
for cell = 1, size do flip[cell] = size == width * width and column[cell] * width + row[cell] + 1 or cell end

function pdbHeuristic(board)
  local digits = { unpack(board) } -- Both are copies only for their size.
  local flippedDigits = { unpack(board) }
  for cell, tile in ipairs(board) do
    digits[tile + 1] = cell - 1
    flippedDigits[flip[tile + 1]] = flip[cell] - 1
  end
  return math.max(sumOfPatterns(digits), sumOfPatterns(flippedDigits))
end

-- For check --fuzz: a small board, a few moves from its goal. A check covers all that can be reached from there.
function randomInstance(pick)
  local across = pick(2, 4)
  local cells = across * pick(2, math.floor(8 / across))
  local board, blank = {}, 1
  for cell = 1, cells do board[cell] = cell - 1 end
  for _ = 1, pick(1, 4) do
    local to = blank + ({ 1, across, -1, -across })[pick(1, 4)]
    local isInLine = (to - blank) % across == 0 or math.ceil(to / across) == math.ceil(blank / across)
    if board[to] and isInLine then
      board[blank], board[to] = board[to], 0
      blank = to
    end
  end
  return { tiles = board, width = across }
end

defaults = { heuristic = "pdb", ties = "deep" }
