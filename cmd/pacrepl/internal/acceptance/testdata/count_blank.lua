-- Faulty: Manhattan distance that counts the blank, on a board of the given width.
local width = pac.param("width", 4)

function blankHeuristic(board)
  for cell, tile in ipairs(board) do
    if tile == 0 then return manhattanHeuristic(board) + (cell - 1) % width + math.floor((cell - 1) / width) end
  end
end
