-- A party crosses a bridge at night with one torch. Two may cross at once, at the pace of the slower.
local minutes = { ann = 1, bob = 2, cat = 4, dan = 5, eve = 7, fay = 8, gus = 11, hal = 12, ida = 15, jon = 17,
  kim = 20, lee = 22, max = 25, ned = 29 }
local names = { "ann", "bob", "cat", "dan", "eve", "fay", "gus", "hal", "ida", "jon", "kim", "lee", "max", "ned" }

function getStartState()
  local side = {}
  for _, name in ipairs(names) do side[name] = "near" end
  return { side = side, torch = "near" }
end

function isGoalState(state)
  for _, where in pairs(state.side) do
    if where == "near" then return false end
  end
  return true
end

local function cross(state, party)
  local after, slowest = pac.copy(state), 0
  after.torch = state.torch == "near" and "far" or "near"
  for _, name in ipairs(party) do
    after.side[name] = after.torch
    slowest = math.max(slowest, minutes[name])
  end
  return { after, table.concat(party, " and "), slowest }
end

function getSuccessors(state)
  local here, steps = {}, {}
  for _, name in ipairs(names) do
    if state.side[name] == state.torch then table.insert(here, name) end
  end
  for i, first in ipairs(here) do
    if state.torch == "far" then
      table.insert(steps, cross(state, { first }))
    else
      for j = i + 1, #here do table.insert(steps, cross(state, { first, here[j] })) end
    end
  end
  return steps
end

function peerKey(state)
  local parts = { state.torch }
  for _, name in ipairs(names) do parts[#parts + 1] = state.side[name]:sub(1, 1) end
  return table.concat(parts)
end
