-- Pack the most worth into a bag that holds only so much weight.
--   pacrepl run knapsack --set weights=5,4,3 --set worths=10,7,6 --set room=7
-- A state is the next item to decide on, and the room that is left. A step's third item is a reward.
local weights = pac.param("weights", { 12, 7, 11, 8, 9, 6, 14, 5 })
local worths = pac.param("worths", { 24, 13, 23, 15, 16, 11, 29, 8 })
local room = pac.param("room", 34)
assert(#weights == #worths, "give as many worths as weights")

function getStartState() return { next = 1, room = room } end

function isGoalState(state) return state.next > #weights end

function getSuccessors(state)
  local item = state.next
  local successors = { { { next = item + 1, room = state.room }, "leave " .. item, 0 } }
  if weights[item] <= state.room then
    successors[2] = { { next = item + 1, room = state.room - weights[item] }, "take " .. item, worths[item] }
  end
  return successors
end

-- At the same item, more room is never worse.
function getDominance(state) return state.next, state.room end

-- An upper bound: at best, every item that would fit alone is taken.
function fittingHeuristic(state)
  local worth = 0
  for item = state.next, #weights do
    if weights[item] <= state.room then worth = worth + worths[item] end
  end
  return worth
end

-- For check --fuzz.
function randomInstance(pick)
  local instance = { room = pick(0, 30), weights = {}, worths = {} }
  for item = 1, pick(1, 7) do instance.weights[item], instance.worths[item] = pick(1, 12), pick(0, 20) end
  return instance
end

defaults = { objective = "max" }
