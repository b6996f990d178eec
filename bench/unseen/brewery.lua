-- Schedule a brewery's one kettle, a batch a week, to meet its orders at the least cost of cleaning and storage.
local WEEKS, BATCH, CELLAR = 30, 9, 44
local beers = {
  { name = "lager", cleaning = 30, storage = 1, demand = { 3, 2, 4, 3, 2, 3 } },
  { name = "stout", cleaning = 55, storage = 2, demand = { 1, 2, 1, 0, 2 } },
  { name = "pale", cleaning = 40, storage = 1, demand = { 2, 1, 2, 3 } },
  { name = "wheat", cleaning = 45, storage = 2, demand = { 0, 1, 2, 1, 1, 0, 2 } },
}

function getStartState()
  return { week = 1, kettle = "clean", stock = { lager = 8, stout = 6, pale = 7, wheat = 5 } }
end

function isGoalState(state) return state.week > WEEKS end

local function runWeek(state, brew, kegs)
  local stock, cost, total = {}, 0, 0
  for _, beer in ipairs(beers) do
    local left = state.stock[beer.name] - beer.demand[(state.week - 1) % #beer.demand + 1]
    if beer == brew then left = left + kegs end
    if left < 0 then return nil end
    stock[beer.name] = left
    total = total + left
    cost = cost + left * beer.storage
  end
  if total > CELLAR then return nil end
  if brew and brew.name ~= state.kettle then cost = cost + brew.cleaning end
  local after = { week = state.week + 1, kettle = brew and brew.name or state.kettle, stock = stock }
  return { after, brew and string.format("brew %d of %s", kegs, brew.name) or "rest", cost }
end

function getSuccessors(state)
  local steps = {}
  steps[#steps + 1] = runWeek(state)
  for _, beer in ipairs(beers) do
    steps[#steps + 1] = runWeek(state, beer, BATCH)
    steps[#steps + 1] = runWeek(state, beer, 12)
  end
  return steps
end

function peerKey(state)
  local s = state.stock
  return table.concat({ state.week, state.kettle, s.lager, s.stout, s.pale, s.wheat }, ",")
end
