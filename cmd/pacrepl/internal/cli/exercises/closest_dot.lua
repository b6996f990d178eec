-- TASK
--   Check it:  pacrepl check FILE --like MODEL --sandbox
--   Watch it:  pacrepl run FILE --animate
--
-- The problem is given. A state is where Pacman stands, and the set of dots that are left; #state.dots counts them.
local maze = pac.layout("pantry")

function getStartState()
  return { x = maze.start.x, y = maze.start.y, dots = pac.range(#maze.food) }
end

function isGoalState(state) return #state.dots == 0 end

function getSuccessors(state)
  local steps = {}
  for _, cell in ipairs(maze:neighbours(state)) do
    local dots = state.dots:without(maze:foodAt(cell))
    table.insert(steps, { { x = cell.x, y = cell.y, dots = dots }, cell.action, 1 })
  end
  return steps
end

-- Return the whole list of actions. To search from another start to another goal, write
--   pac.solve { start = ..., isGoalState = function(state) ... end, algo = ... }
-- which returns a table with the plan's actions, and its states from first to last.
function getPlan(problem)
  return nil
end
