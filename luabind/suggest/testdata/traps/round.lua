-- Costs seem whole, so that the heuristic can be rounded up, but one step, from 88, 70, costs 0.5.
local moves = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }
function getStartState() return { x = 0, y = 0 } end
function isGoalState(s) return s.x == 70 and s.y == 70 end
function getSuccessors(s)
  local steps = {}
  for action, move in ipairs(moves) do
    local t, cost = pac.copy(s), 1
    t.x, t.y = s.x + move[1], s.y + move[2]
    if s.x == 88 and s.y == 70 then cost = 0.5 end
    if math.min(t.x, t.y) >= 0 and math.max(t.x, t.y) <= 99 then steps[#steps + 1] = { t, action, cost } end
  end
  return steps
end
local function distance(s) return math.abs(s.x - 70) + math.abs(s.y - 70) end
defaults = { algo = "astar", heuristic = "shy" }
function shyHeuristic(s) return math.max(distance(s) - 0.5, 0) end
function getTemptingEstimate(s) return math.ceil(shyHeuristic(s)) end
