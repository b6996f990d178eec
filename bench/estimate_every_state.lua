-- Makes BFS visit the whole puzzle, and call the heuristic once a state.
function isGoalState(board) return manhattanHeuristic(board) < 0 end
