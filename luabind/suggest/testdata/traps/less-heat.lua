-- Less heat seems never worse, but the ice at 2, 17 is slow to leave for one who is cold.
local moves = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }
function getStartState() return { x = 0, y = 0, heat = 0 } end
function isGoalState(s) return s.x == 14 and s.y == 14 end
function getSuccessors(s)
  local steps = {}
  for action, move in ipairs(moves) do
    local t, cost = pac.copy(s), 1
    t.x, t.y = s.x + move[1], s.y + move[2]
    t.heat = math.max(s.heat + ((t.x * 3 + t.y * 5) % 7 < 3 and 3 or -2), 0)
    if t.heat > 25 then cost = math.huge end
    if s.x == 2 and s.y == 17 and s.heat <= 3 then cost = cost + 9 end
    if math.min(t.x, t.y) >= 0 and math.max(t.x, t.y) <= 19 then steps[#steps + 1] = { t, action, cost } end
  end
  return steps
end
function getTemptingDominance(s) return { s.x, s.y }, -s.heat end
