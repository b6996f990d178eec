-- The tag seems not to matter, but a method of the class charges tag 3 a toll at 4, 18.
local Walker = {}
Walker.__index = Walker
function Walker:toll() return self.x == 4 and self.y == 18 and self.tag == 3 and 5 or 0 end
local moves = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }
function getStartState() return setmetatable({ x = 0, y = 0, tag = 0 }, Walker) end
function isGoalState(s) return s.x == 14 and s.y == 14 end
function getSuccessors(s)
  local steps = {}
  for action, move in ipairs(moves) do
    local t, cost = setmetatable({}, Walker), 1
    t.x, t.y = s.x + move[1], s.y + move[2]
    t.tag = (s.tag * 3 + action) % 23
    cost = cost + s:toll()
    if math.min(t.x, t.y) >= 0 and math.max(t.x, t.y) <= 19 then steps[#steps + 1] = { t, action, cost } end
  end
  return steps
end
function getTemptingDominance(s) return { s.x, s.y } end
