-- More fuel seems never worse, but a full tank sinks into the bog at 18, 3.
local moves = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }
function getStartState() return { x = 0, y = 0, fuel = 25 } end
function isGoalState(s) return s.x == 14 and s.y == 14 end
function getSuccessors(s)
  local steps = {}
  for action, move in ipairs(moves) do
    local t, cost = pac.copy(s), 1
    t.x, t.y = s.x + move[1], s.y + move[2]
    t.fuel = math.min(s.fuel + ((t.x * 3 + t.y * 5) % 7 < 2 and 4 or -1), 30)
    if t.fuel < 0 then cost = math.huge end
    if s.x == 18 and s.y == 3 and s.fuel >= 29 then cost = cost + 9 end
    if math.min(t.x, t.y) >= 0 and math.max(t.x, t.y) <= 19 then steps[#steps + 1] = { t, action, cost } end
  end
  return steps
end
function getTemptingDominance(s) return { s.x, s.y }, s.fuel end
