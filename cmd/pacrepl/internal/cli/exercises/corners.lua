-- TASK
--   Check it:  pacrepl check FILE --like MODEL --sandbox
--   Solve it:  pacrepl run FILE -a bfs
--
-- maze.start             where Pacman begins, as { x = 1, y = 1 }
-- maze.corners           a list of four such points
-- maze:neighbours(point) the open cells beside a point, each with x, y and the action that goes there
--
-- A state may be any nesting of tables, numbers, strings and booleans, and is compared by value. With fields x and y,
-- it is drawn on the maze. Keep in it all that matters from here on, and no more.
local maze = pac.layout("fourRooms")

function getStartState()
  return { x = maze.start.x, y = maze.start.y }
end

function isGoalState(state)
  return false
end

-- Return a list of { nextState, action, 1 }. Build new tables: never change the state that you are given.
function getSuccessors(state)
  return {}
end
