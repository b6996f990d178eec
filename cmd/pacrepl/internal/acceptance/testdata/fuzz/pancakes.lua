-- A heuristic for scripts/pancakes.lua that is wrong on some stack.
function wrongMisplacedHeuristic(sizes)
  local misplaced = 0
  for i, size in ipairs(sizes) do
    if size ~= i then misplaced = misplaced + 1 end
  end
  return misplaced / 3
end
