-- The optimum is n, by single steps. The leap costs half as much again, and looks best to all but A*.
local n = pac.param("n", 2)
function getStartState() return 0 end
function isGoalState(state) return state == n end
function getSuccessors(state)
  if state == 0 then return { { n, "leap", 1.5 * n }, { 1, "step", 1 } } end
  return { { state + 1, "step", 1 } }
end
function gapHeuristic(state) return n - state end
