-- Bring three robots home across a floor with pillars: objects with metatables and methods.
local Point = {}
Point.__index = Point

function Point.new(x, y) return setmetatable({ x = x, y = y }, Point) end
function Point.__add(a, b) return Point.new(a.x + b.x, a.y + b.y) end
function Point:distanceTo(other) return math.abs(self.x - other.x) + math.abs(self.y - other.y) end
function Point:isFree()
  return self.x >= 1 and self.x <= 8 and self.y >= 1 and self.y <= 8 and (self.x % 3 ~= 0 or self.y % 2 == 1)
end

local Fleet = {}
Fleet.__index = Fleet

function Fleet.new(robots) return setmetatable({ robots = robots }, Fleet) end

function Fleet:occupies(point)
  for _, robot in ipairs(self.robots) do
    if robot:distanceTo(point) == 0 then return true end
  end
  return false
end

function Fleet:moved(index, to)
  local robots = {}
  for i, robot in ipairs(self.robots) do robots[i] = i == index and to or robot end
  return Fleet.new(robots)
end

function Fleet:distanceTo(other)
  local sum = 0
  for i, robot in ipairs(self.robots) do sum = sum + robot:distanceTo(other.robots[i]) end
  return sum
end

local moves = { North = Point.new(0, 1), South = Point.new(0, -1), East = Point.new(1, 0), West = Point.new(-1, 0) }
local order = { "North", "South", "East", "West" }
local home = Fleet.new { Point.new(8, 8), Point.new(1, 8), Point.new(1, 1) }

function getStartState() return Fleet.new { Point.new(1, 1), Point.new(8, 1), Point.new(8, 7) } end

function isGoalState(fleet) return fleet:distanceTo(home) == 0 end

function getSuccessors(fleet)
  local out = {}
  for i, robot in ipairs(fleet.robots) do
    for _, action in ipairs(order) do
      local to = robot + moves[action]
      if to:isFree() and not fleet:occupies(to) then out[#out + 1] = { fleet:moved(i, to), action, 1 } end
    end
  end
  return out
end

function heuristic(fleet) return fleet:distanceTo(home) end

function peerKey(fleet)
  local key = 0
  for _, robot in ipairs(fleet.robots) do key = key * 100 + robot.x * 10 + robot.y end
  return key
end
