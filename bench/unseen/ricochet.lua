-- Ricochet Robots: a robot slides until it meets a wall or another robot. Stop the first robot on the star.
local map = {
  "##############",
  "#....#.......#",
  "#.........#..#",
  "#..#.........#",
  "#............#",
  "#.......#....#",
  "##...........#",
  "#............#",
  "#..*........##",
  "#...#........#",
  "#.........#..#",
  "#............#",
  "#......#.....#",
  "##############",
}
local colours = { "red", "green", "blue", "yellow" }
local directions = { { "up", -1, 0 }, { "down", 1, 0 }, { "left", 0, -1 }, { "right", 0, 1 } }

local function tile(row, col) return map[row]:sub(col, col) end

local function blocked(robots, row, col)
  if tile(row, col) == "#" then return true end
  for _, robot in ipairs(robots) do
    if robot[1] == row and robot[2] == col then return true end
  end
  return false
end

function getStartState() return { { 2, 2 }, { 2, 13 }, { 13, 2 }, { 13, 13 } } end
function isGoalState(robots) return tile(robots[1][1], robots[1][2]) == "*" end

function getSuccessors(robots)
  local moves = {}
  for i, robot in ipairs(robots) do
    for _, direction in ipairs(directions) do
      local name, dr, dc = unpack(direction)
      local row, col = robot[1], robot[2]
      while not blocked(robots, row + dr, col + dc) do row, col = row + dr, col + dc end
      if row ~= robot[1] or col ~= robot[2] then
        local moved = { unpack(robots) }
        moved[i] = { row, col }
        moves[#moves + 1] = { moved, colours[i] .. " " .. name, 1 }
      end
    end
  end
  return moves
end

function peerKey(robots)
  local key = ""
  for _, robot in ipairs(robots) do key = key .. robot[1] .. "," .. robot[2] .. ";" end
  return key
end
