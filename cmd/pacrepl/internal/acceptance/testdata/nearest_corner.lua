-- Faulty: walks to the nearest corner, then the next nearest, by Manhattan distance.
function nearestHeuristic(state, problem)
  local corners, at, left, total = problem.layout.corners, state, state.left, 0
  while #left > 0 do
    local nearest, shortest = nil, math.huge
    for _, i in ipairs(left:list()) do
      local distance = math.abs(at.x - corners[i].x) + math.abs(at.y - corners[i].y)
      if distance < shortest then nearest, shortest = i, distance end
    end
    at, left, total = corners[nearest], left:without(nearest), total + shortest
  end
  return total
end
