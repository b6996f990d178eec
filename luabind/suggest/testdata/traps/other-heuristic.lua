-- The heuristic called full seems better informed, but it overlooks a second goal in a far corner.
local moves = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }
function getStartState() return { x = 0, y = 0 } end
function isGoalState(s) return (s.x == 70 and s.y == 70) or (s.x == 99 and s.y == 98) end
function getSuccessors(s)
  local steps = {}
  for action, move in ipairs(moves) do
    local t, cost = pac.copy(s), 1
    t.x, t.y = s.x + move[1], s.y + move[2]
    cost = cost + (s.x * 7 + s.y * 3) % 2 * 0.25
    if math.min(t.x, t.y) >= 0 and math.max(t.x, t.y) <= 99 then steps[#steps + 1] = { t, action, cost } end
  end
  return steps
end
local function distance(s) return math.abs(s.x - 70) + math.abs(s.y - 70) end
defaults = { algo = "ucs" }
function fullHeuristic(s) return distance(s) end
function getTemptingEstimate(s) return distance(s) end
