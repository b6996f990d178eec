-- Klotski: slide blocks one cell at a time until the big square reaches the exit at the bottom of the tray.

local WIDTH, HEIGHT = 4, 5
local EXIT = { row = 4, col = 2 }
local DIRECTIONS = {
  { name = "up", dr = -1, dc = 0 },
  { name = "down", dr = 1, dc = 0 },
  { name = "left", dr = 0, dc = -1 },
  { name = "right", dr = 0, dc = 1 },
}

local Block = {}
Block.__index = Block

function Block.new(row, col, height, width)
  return setmetatable({ row = row, col = col, height = height, width = width }, Block)
end

function Block:moved(direction)
  return Block.new(self.row + direction.dr, self.col + direction.dc, self.height, self.width)
end

function Block:isInside()
  return self.row >= 1 and self.col >= 1 and self.row + self.height - 1 <= HEIGHT and self.col + self.width - 1 <= WIDTH
end

function Block:overlaps(other)
  return self.row < other.row + other.height and other.row < self.row + self.height
    and self.col < other.col + other.width and other.col < self.col + self.width
end

function Block:isBig() return self.height == 2 and self.width == 2 end

function Block.__lt(a, b)
  if a.row ~= b.row then return a.row < b.row end
  return a.col < b.col
end

function Block:__tostring() return self.height .. "x" .. self.width .. "@" .. self.row .. "," .. self.col end

local Tray = {}
Tray.__index = Tray

-- Blocks are kept in reading order, so that two of the same shape are interchangeable.
function Tray.new(blocks)
  table.sort(blocks)
  return setmetatable({ blocks = blocks }, Tray)
end

function Tray:fits(block, ignoredIndex)
  if not block:isInside() then return false end
  for i, other in ipairs(self.blocks) do
    if i ~= ignoredIndex and block:overlaps(other) then return false end
  end
  return true
end

function Tray:replacing(index, block)
  local blocks = {}
  for i, old in ipairs(self.blocks) do blocks[i] = i == index and block or old end
  return Tray.new(blocks)
end

function Tray:bigBlock()
  for _, block in ipairs(self.blocks) do
    if block:isBig() then return block end
  end
end

function Tray:distanceToExit()
  local big = self:bigBlock()
  return math.abs(big.row - EXIT.row) + math.abs(big.col - EXIT.col)
end

function getStartState()
  return Tray.new {
    Block.new(1, 1, 2, 1), Block.new(1, 2, 2, 2), Block.new(1, 4, 2, 1),
    Block.new(3, 1, 2, 1), Block.new(3, 2, 1, 2), Block.new(3, 4, 2, 1),
    Block.new(4, 2, 1, 1), Block.new(4, 3, 1, 1), Block.new(5, 1, 1, 1), Block.new(5, 4, 1, 1),
  }
end

function isGoalState(tray) return tray:distanceToExit() == 0 end

function getSuccessors(tray)
  local successors = {}
  for i, block in ipairs(tray.blocks) do
    for _, direction in ipairs(DIRECTIONS) do
      local moved = block:moved(direction)
      if tray:fits(moved, i) then
        table.insert(successors, { tray:replacing(i, moved), tostring(block) .. " " .. direction.name, 1 })
      end
    end
  end
  return successors
end

function heuristic(tray) return tray:distanceToExit() end

function peerKey(tray)
  local parts = {}
  for i, block in ipairs(tray.blocks) do parts[i] = tostring(block) end
  return table.concat(parts, " ")
end
