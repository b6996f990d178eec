-- Heuristics for scripts/food.lua, for bench/public.sh.

-- Wrong: one too many.
function offHeuristic(state)
  return #state.dots == 0 and 0 or treeHeuristic(state) + 1
end

-- Right, and costly: for every two dots, Pacman must get to one and then to the other.
function pairsHeuristic(state, problem)
  local maze, dots, most = problem.layout, state.dots:list(), 0
  for _, first in ipairs(dots) do
    for _, second in ipairs(dots) do
      local a, b = maze.food[first], maze.food[second]
      most = math.max(most, maze:distance(a, b) + math.min(maze:distance(state, a), maze:distance(state, b)))
    end
  end
  return most
end
