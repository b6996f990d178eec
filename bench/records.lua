-- 300,000 small records that last as long as the script. Plain Lua, so that lua5.1 runs it too.
local points = {}
for i = 1, 300000 do
  points[i] = { x = i % 1000, y = math.floor(i / 1000) }
end

local sum = 0
for _, point in ipairs(points) do
  sum = sum + point.x + point.y
end
print(#points, sum)

function getStartState() return #points end
function isGoalState() return true end
function getSuccessors() return {} end
