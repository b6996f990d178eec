local goal = pac.param("goal", { x = 0, y = 0 })
local start = pac.param("start", { x = 0, y = 0 })
local distance = math.sqrt((goal.x - start.x) ^ 2 + (goal.y - start.y) ^ 2)
pac.layout()
function getStartState() return "start" end
function isGoalState(state) return state == "goal" end
function getSuccessors() return { { "goal", "cross", distance } } end
