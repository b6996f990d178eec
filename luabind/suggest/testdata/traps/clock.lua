-- Being earlier seems never worse, but one who is at 1, 16 at time 17 is caught by the tide.
local moves = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }
function getStartState() return { x = 0, y = 0, time = 0 } end
function isGoalState(s) return s.x == 14 and s.y == 14 end
function getSuccessors(s)
  local steps = {}
  for action, move in ipairs(moves) do
    local t, cost = pac.copy(s), 1
    t.x, t.y = s.x + move[1], s.y + move[2]
    if s.x == 1 and s.y == 16 and s.time == 17 then cost = 8 end
    t.time = s.time + cost
    if t.time > 50 then cost = math.huge end
    if math.min(t.x, t.y) >= 0 and math.max(t.x, t.y) <= 19 then steps[#steps + 1] = { t, action, cost } end
  end
  return steps
end
function getTemptingDominance(s) return { s.x, s.y }, -s.time end
