-- Faulty: pairs the nth box with the nth target, counted from the left.
local function find(board, letters)
  local found, y = {}, 0
  for row in board:gmatch("[^\n]+") do
    y = y + 1
    for x in row:gmatch("()" .. letters) do found[#found + 1] = { x = x, y = y } end
  end
  table.sort(found, function(a, b) return a.x < b.x end)
  return found
end

function sortedHeuristic(state)
  local board, sum = formatState(state), 0
  local targets = find(board, "[.*+]")
  for i, box in ipairs(find(board, "[$*]")) do
    sum = sum + math.abs(box.x - targets[i].x) + math.abs(box.y - targets[i].y)
  end
  return sum
end
