-- Ferry missionaries and cannibals over a river, the missionaries never outnumbered.
--   pacrepl run missionaries --set people=5 --set seats=3
-- A state counts who is still on the near bank, and says whether the boat is there.
local people, seats = pac.param("people", 3), pac.param("seats", 2)

local function isSafe(missionaries, cannibals)
  return missionaries >= 0 and cannibals >= 0 and (missionaries == 0 or missionaries >= cannibals)
end

function getStartState() return { missionaries = people, cannibals = people, boat = true } end

function isGoalState(state) return state.missionaries + state.cannibals == 0 end

function getSuccessors(state)
  local successors, sign = {}, state.boat and -1 or 1
  for m = 0, seats do
    for c = m == 0 and 1 or 0, seats - m do
      local nearM, nearC = state.missionaries + sign * m, state.cannibals + sign * c
      if isSafe(m, c) and isSafe(nearM, nearC) and isSafe(people - nearM, people - nearC) then
        local action = ("M"):rep(m) .. ("C"):rep(c) .. (state.boat and " over" or " back")
        table.insert(successors, { { missionaries = nearM, cannibals = nearC, boat = not state.boat }, action })
      end
    end
  end
  return successors
end

-- These two let -a bidirectional search from the goal as well. Any crossing can be undone.
function getGoalStates() return { { missionaries = 0, cannibals = 0, boat = people == 0 } } end
getPredecessors = getSuccessors

function formatState(state)
  local near = ("M"):rep(state.missionaries) .. ("C"):rep(state.cannibals)
  local far = ("M"):rep(people - state.missionaries) .. ("C"):rep(people - state.cannibals)
  return (" "):rep(2 * people - #near) .. near .. (state.boat and " |\\_/~~~~| " or " |~~~~\\_/| ") .. far
end

-- A crossing carries one boatload at most.
function boatloadsHeuristic(state) return math.ceil((state.missionaries + state.cannibals) / seats) end

-- For check --fuzz.
function randomInstance(pick) return { people = pick(1, 12), seats = pick(2, 6) } end
