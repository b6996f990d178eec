-- TASK
--   Check it:  pacrepl check MODEL --submission FILE -H mine --fuzz
--   Count it:  pacrepl run MODEL --with FILE -H mine
--
-- state.x and state.y are where Pacman stands.
-- state.SET:list() gives the numbers of the points that are left, and #state.SET counts them.
-- problem.layout.POINTS[number] is such a point, as { x = 1, y = 1 }.
-- problem.layout:distance(a, b) counts the steps between two points, going round the walls.
--
-- Return a guess at the steps still to go. It must be consistent: 0 at a goal, and falling by at most 1 in a step.
-- The higher it is, the fewer states A* expands.
function mineHeuristic(state, problem)
  return 0
end
