-- A cargo bike collects and delivers parcels within its weight limit, then goes home. Ride the fewest blocks.
local HOME, LIMIT = { x = 10, y = 10 }, 12
local orders = {
  { from = { x = 2, y = 3 }, to = { x = 17, y = 8 }, kg = 4 },
  { from = { x = 15, y = 1 }, to = { x = 4, y = 14 }, kg = 3 },
  { from = { x = 8, y = 18 }, to = { x = 12, y = 4 }, kg = 6 },
  { from = { x = 19, y = 16 }, to = { x = 6, y = 7 }, kg = 2 },
  { from = { x = 1, y = 11 }, to = { x = 14, y = 19 }, kg = 5 },
  { from = { x = 11, y = 6 }, to = { x = 3, y = 19 }, kg = 3 },
  { from = { x = 16, y = 12 }, to = { x = 7, y = 1 }, kg = 4 },
  { from = { x = 5, y = 9 }, to = { x = 20, y = 3 }, kg = 2 },
  { from = { x = 13, y = 15 }, to = { x = 9, y = 12 }, kg = 7 },
  { from = { x = 18, y = 6 }, to = { x = 10, y = 16 }, kg = 5 },
}

local function blocks(a, b) return math.abs(a.x - b.x) + math.abs(a.y - b.y) end

local Bike = {}
Bike.__index = Bike

function Bike.new(place, parcels)
  return setmetatable({ place = { x = place.x, y = place.y }, parcels = parcels }, Bike)
end

function Bike:load()
  local kg = 0
  for i, status in ipairs(self.parcels) do
    if status == "aboard" then kg = kg + orders[i].kg end
  end
  return kg
end

function Bike:finished()
  for _, status in ipairs(self.parcels) do
    if status ~= "delivered" then return false end
  end
  return true
end

function Bike:visit(place, i, status)
  local parcels = { unpack(self.parcels) }
  parcels[i] = status
  return Bike.new(place, parcels)
end

function getStartState()
  local parcels = {}
  for i = 1, #orders do parcels[i] = "waiting" end
  return Bike.new(HOME, parcels)
end

function isGoalState(bike) return bike:finished() and blocks(bike.place, HOME) == 0 end

function getSuccessors(bike)
  if bike:finished() then return { { Bike.new(HOME, bike.parcels), "go home", blocks(bike.place, HOME) } } end
  local steps = {}
  for i, order in ipairs(orders) do
    if bike.parcels[i] == "waiting" and bike:load() + order.kg <= LIMIT then
      table.insert(steps, { bike:visit(order.from, i, "aboard"), "collect " .. i, blocks(bike.place, order.from) })
    elseif bike.parcels[i] == "aboard" then
      table.insert(steps, { bike:visit(order.to, i, "delivered"), "deliver " .. i, blocks(bike.place, order.to) })
    end
  end
  return steps
end

function heuristic(bike) return blocks(bike.place, HOME) end

function peerKey(bike) return bike.place.x .. "," .. bike.place.y .. ":" .. table.concat(bike.parcels, ",") end
