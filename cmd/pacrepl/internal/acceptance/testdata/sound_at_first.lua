-- Faulty: the farthest dot until two are eaten, and then the chain of nearest dots.
function soundAtFirstHeuristic(state, problem)
  local maze, at, left, total = problem.layout, state, state.dots, 0
  if #maze.food - #left < 2 then return farthestHeuristic(state) end
  while #left > 0 do
    local nearest, shortest = nil, math.huge
    for _, dot in ipairs(left:list()) do
      local distance = maze:distance(at, maze.food[dot])
      if distance < shortest then nearest, shortest = dot, distance end
    end
    at, left, total = maze.food[nearest], left:without(nearest), total + shortest
  end
  return total
end
