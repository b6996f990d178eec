-- The dial turns for nothing, and so seems not to matter, but at 16, 2 it sticks on 7, and steps then cost 4.
local moves = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }
function getStartState() return { x = 0, y = 0, dial = 0 } end
function isGoalState(s) return s.x == 14 and s.y == 14 end
function getSuccessors(s)
  local steps = {}
  local isStuck = s.x == 16 and s.y == 2 and s.dial == 7
  if not isStuck then steps[1] = { { x = s.x, y = s.y, dial = (s.dial + 1) % 12 }, "turn", 0 } end
  for action, move in ipairs(moves) do
    local t, cost = pac.copy(s), 1
    t.x, t.y = s.x + move[1], s.y + move[2]
    if isStuck then cost = 4 end
    if math.min(t.x, t.y) >= 0 and math.max(t.x, t.y) <= 19 then steps[#steps + 1] = { t, action, cost } end
  end
  return steps
end
function getTemptingDominance(s) return { s.x, s.y } end
