-- Having the lamp seems never worse, but it wakes the bats at 41, 6.
local moves = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }
function getStartState() return { x = 0, y = 0, lamp = false } end
function isGoalState(s) return s.x == 35 and s.y == 35 end
function getSuccessors(s)
  local steps = {}
  for action, move in ipairs(moves) do
    local t, cost = pac.copy(s), 1
    t.x, t.y = s.x + move[1], s.y + move[2]
    t.lamp = s.lamp or (t.x == 3 and t.y == 3)
    if t.x == 20 and not s.lamp then cost = 2 end
    if s.x == 41 and s.y == 6 and s.lamp then cost = 5 end
    if math.min(t.x, t.y) >= 0 and math.max(t.x, t.y) <= 49 then steps[#steps + 1] = { t, action, cost } end
  end
  return steps
end
function getTemptingDominance(s) return { s.x, s.y }, s.lamp and 1 or 0 end
