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

local out, into, estimates, ends = {}, {}, {}, { ["start:"] = {}, ["goal:"] = {} }

local function addEdge(from, to, cost)
  for _, node in ipairs { from, to } do out[node], into[node] = out[node] or {}, into[node] or {} end
  table.insert(out[from], { to, to, cost })
  table.insert(into[to], { from, to, cost })
end

for number, line in ipairs(lines) do
  local words = {}
  for word in line:gsub("#.*", ""):gmatch("[^%s,]+") do words[#words + 1] = word end
  local amount = tonumber(words[3] or 1)
  if ends[words[1]] then
    ends[words[1]] = { unpack(words, 2) }
  elseif #words == 1 or #words > 3 or not amount or (words[1] == "h:" and #words < 3) then
    error(("%s:%d: expected FROM TO COST, h: NODE VALUE, start: NODE or goal: NODE, but found '%s'")
      :format(file, number, line), 0)
  elseif words[1] == "h:" then
    estimates[words[2]] = amount
  elseif #words > 0 then
    addEdge(words[1], words[2], amount)
    if undirected then addEdge(words[2], words[1], amount) end
  end
end

local function nodesFor(name)
  local nodes = { pac.param(name) }
  if #nodes == 0 then nodes = ends[name .. ":"] end
  if #nodes == 0 then error(("%s has no line '%s: NODE'; add one, or --set %s=NODE"):format(file, name, name), 0) end
  for _, node in ipairs(nodes) do
    if not out[node] then error(("the %s, %s, is on no edge of the graph"):format(name, node), 0) end
  end
  return nodes
end
local starts, goals, isGoal = nodesFor("start"), nodesFor("goal"), {}
for _, goal in ipairs(goals) do isGoal[goal] = true end
-- The estimates are for the file's own goals, and would mislead about any other.
if #ends["goal:"] > 0 and not pac.equal(goals, ends["goal:"]) then estimates = {} end

function getStartStates() return starts end
function getGoalStates() return goals end
function isGoalState(node) return isGoal[node] end
function getSuccessors(node) return out[node] end
function getPredecessors(node) return into[node] end
function heuristic(node) return estimates[node] or 0 end
