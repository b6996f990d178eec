-- Heuristics for scripts/puzzle.lua that are wrong on some board.
function wrongBlankHeuristic(board)
  local misplaced = 0
  for cell, tile in ipairs(board) do
    if tile ~= cell - 1 then misplaced = misplaced + 1 end
  end
  return misplaced
end

function wrongInversionsHeuristic(board)
  local inversions = 0
  for cell, tile in ipairs(board) do
    for later = cell + 1, #board do
      if board[later] > 0 and board[later] < tile then inversions = inversions + 1 end
    end
  end
  return inversions
end
