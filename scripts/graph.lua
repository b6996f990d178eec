-- Find the cheapest route through a weighted graph.
--   pacrepl run graph --set file=roads.txt --set start=A --set goal=B --set undirected=true
-- The file has lines like those below. Commas may stand for spaces, and a missing cost is 1.
local lines = {
  "# from to cost",
  "Harbour Market 2", "Harbour Mill 5", "Market Mill 1", "Market Abbey 7",
  "Mill Abbey 3", "Mill Castle 9", "Abbey Castle 2",
  "start: Harbour", "goal: Castle",
  "h: Harbour 7", "h: Market 5", "h: Mill 4", "h: Abbey 2",
}
local file, undirected = pac.param("file"), pac.param("undirected", false)
if file then lines = pac.lines(file) end

local out, into, estimates, estimatedAt, ends = {}, {}, {}, {}, { start = {}, goal = {} }

local function refuse(number, why) error(("%s:%d: %s"):format(file, number, why), 0) end

local function addEdge(from, to, cost)
  for _, node in ipairs { from, to } do out[node], into[node] = out[node] or {}, into[node] or {} end
  table.insert(out[from], { to, to, cost })
  table.insert(into[to], { from, to, cost })
end

for number, line in ipairs(lines) do
  local label, rest = line:match("^%s*(%a+)%s*:(.*)")
  label = label and label:lower()
  local words = {}
  for word in (rest or line):gsub("#.*", ""):gmatch("[^%s,]+") do words[#words + 1] = word end
  local cost = tonumber(words[3] or 1)
  if ends[label] then
    for _, node in ipairs(words) do table.insert(ends[label], node) end
  elseif label == "h" and #words == 2 and tonumber(words[2]) then
    estimates[words[1]], estimatedAt[words[1]] = tonumber(words[2]), number
  elseif label or #words == 1 or #words > 3 or not cost then
    refuse(number, "expected FROM TO COST, h: NODE VALUE, start: NODE or goal: NODE, but found '" .. line .. "'")
  elseif #words > 0 then
    addEdge(words[1], words[2], cost)
    if undirected then addEdge(words[2], words[1], cost) end
  end
end
for node, number in pairs(estimatedAt) do
  if not out[node] then refuse(number, node .. " is on no edge of the graph") end
end

local function nodesFor(name)
  local nodes = { pac.param(name) }
  if #nodes == 0 then nodes = ends[name] end
  if #nodes == 0 then error(("%s has no line '%s: NODE'; add one, or --set %s=NODE"):format(file, name, name), 0) end
  for _, node in ipairs(nodes) do
    if not out[node] then error(("the %s, %s, is on no edge of the graph"):format(name, node), 0) end
  end
  return nodes
end
local starts, goals, isGoal = nodesFor("start"), nodesFor("goal"), {}
for _, goal in ipairs(goals) do isGoal[goal] = true end
-- The estimates are for the file's own goals, and would mislead about any other.
if #ends.goal > 0 and not pac.equal(goals, ends.goal) then estimates = {} end

function getStartStates() return starts end
function getGoalStates() return goals end
function isGoalState(node) return isGoal[node] end
function getSuccessors(node) return out[node] end
function getPredecessors(node) return into[node] end
function heuristic(node) return estimates[node] or 0 end
