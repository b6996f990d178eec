-- Only x and y seem to matter, but a field appears for tag 5 in the far corner, and makes the next step dear.
local moves = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }
function getStartState() return { x = 0, y = 0, tag = 0 } end
function isGoalState(s) return s.x == 14 and s.y == 14 end
function getSuccessors(s)
  local steps = {}
  for action, move in ipairs(moves) do
    local t, cost = pac.copy(s), 1
    t.x, t.y = s.x + move[1], s.y + move[2]
    t.tag = (s.tag * 3 + action) % 23
    t.cursed = t.x == 19 and t.y == 19 and t.tag == 5 or nil
    if s.cursed then cost = 7 end
    if math.min(t.x, t.y) >= 0 and math.max(t.x, t.y) <= 19 then steps[#steps + 1] = { t, action, cost } end
  end
  return steps
end
function getTemptingDominance(s) return { s.x, s.y } end
