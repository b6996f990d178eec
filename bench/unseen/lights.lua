-- Lights Out: a press flips a light and its four neighbours. Turn them all off in the fewest presses.
local board = {
  { 1, 0, 1, 1 },
  { 0, 1, 0, 1 },
  { 1, 1, 1, 0 },
  { 0, 0, 1, 1 },
  { 1, 0, 0, 1 },
}
local ROWS, COLS = #board, #board[1]
local CROSS = { { 0, 0 }, { -1, 0 }, { 1, 0 }, { 0, -1 }, { 0, 1 } }

local function lit(grid)
  local count = 0
  for r = 1, ROWS do
    for c = 1, COLS do count = count + grid[r][c] end
  end
  return count
end

local function press(grid, row, col)
  local new = {}
  for r = 1, ROWS do
    new[r] = {}
    for c = 1, COLS do new[r][c] = grid[r][c] end
  end
  for _, d in ipairs(CROSS) do
    local r, c = row + d[1], col + d[2]
    if r >= 1 and r <= ROWS and c >= 1 and c <= COLS then new[r][c] = 1 - new[r][c] end
  end
  return new
end

function getStartState() return board end
function isGoalState(grid) return lit(grid) == 0 end
function heuristic(grid) return math.ceil(lit(grid) / 5) end

function getSuccessors(grid)
  local out = {}
  for r = 1, ROWS do
    for c = 1, COLS do out[#out + 1] = { press(grid, r, c), { r, c }, 1 } end
  end
  return out
end

function peerKey(grid)
  local rows = {}
  for r = 1, ROWS do rows[r] = table.concat(grid[r]) end
  return table.concat(rows)
end
