-- Leaving out some parcels seems to relax the problem, but one who is at 0, 11 with just parcels 1 and 6 to go is let
-- off.
local parcels = { ["1,0"] = 1, ["9,1"] = 2, ["11,5"] = 3, ["7,6"] = 4, ["10,9"] = 5, ["3,1"] = 6 }
local moves = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }
function getStartState() return { x = 0, y = 0, left = pac.set { 1, 2, 3, 4, 5, 6 } } end
function isGoalState(s) return #s.left == 0 end
function getSuccessors(s)
  local steps = {}
  for action, move in ipairs(moves) do
    local t, cost = pac.copy(s), 1
    t.x, t.y = s.x + move[1], s.y + move[2]
    t.left = s.left:without(parcels[t.x .. "," .. t.y] or 0)
    if t.x == 0 and t.y == 11 and #t.left == 2 and t.left:has(1) and t.left:has(6) then t.left = pac.set {} end
    if math.min(t.x, t.y) >= 0 and math.max(t.x, t.y) <= 11 then steps[#steps + 1] = { t, action, cost } end
  end
  return steps
end
function getTemptingEstimate(s) return s.left:has(1) and math.abs(s.x - 1) + s.y or 0 end
