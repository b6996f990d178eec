-- A knight must get from one corner of a chessboard to the other. Make it your own problem.
-- Solve it with 'pacrepl run', and test its heuristic with 'pacrepl check'.
local size = pac.param("size", 12) -- change it with --set size=30

local jumps = { { 1, 2 }, { 2, 1 }, { 2, -1 }, { 1, -2 }, { -1, -2 }, { -2, -1 }, { -2, 1 }, { -1, 2 } }

-- A state is a number, string, boolean, or any nesting of tables of those. It is compared by value.
function getStartState()
  return { x = 1, y = 1 }
end

function isGoalState(state)
  return state.x == size and state.y == size
end

-- List each step as { nextState, action, cost }. Build new tables: never change the state you are given.
function getSuccessors(state)
  local successors = {}
  for _, jump in ipairs(jumps) do
    local x, y = state.x + jump[1], state.y + jump[2]
    if x >= 1 and x <= size and y >= 1 and y <= size then
      table.insert(successors, { { x = x, y = y }, "to " .. x .. "," .. y, 1 })
    end
  end
  return successors
end

-- A heuristic guesses the cost still to go, and must never guess too high.
-- Add more by name: -H far uses a function called farHeuristic.
function heuristic(state)
  return isGoalState(state) and 0 or 1
end

-- 'pacrepl check --fuzz' tries the heuristic on many instances. pick(low, high) draws a whole number.
function randomInstance(pick)
  return { size = pick(3, 30) }
end
