-- Find the cheapest route through a weighted graph.
--   pacrepl run graph --set file=roads.txt --set start=A --set goal=B --set undirected=true
-- The file has lines like those below, or is CSV, TSV or DIMACS: see docs/formats.md.
local sample = [[
# from to cost
Harbour Market 2
Harbour Mill 5
Market Mill 1
Market Abbey 7
Mill Abbey 3
Mill Castle 9
Abbey Castle 2
start: Harbour
goal: Castle
h: Harbour 7
h: Market 5
h: Mill 4
h: Abbey 2
]]
local graph = pac.graph(pac.param("file") or sample, {
  undirected = pac.param("undirected", false),
  -- These name a table's columns, where its header has none of the usual names.
  from = pac.param("from"),
  to = pac.param("to"),
  cost = pac.param("cost"),
})

local function nodesFor(name, inFile)
  local given = pac.param(name)
  local nodes = given and { given } or inFile
  if #nodes == 0 then
    error(("%s has no line '%s: NODE'; add one, or --set %s=NODE"):format(graph.name, name, name), 0)
  end
  for _, node in ipairs(nodes) do
    if not graph:has(node) then
      if #graph:nodes() == 0 then error(graph.name .. " has no edges", 0) end
      error(("the %s, %s, is on no edge of the graph"):format(name, node), 0)
    end
  end
  return nodes
end
local starts = nodesFor("start", graph.starts)
local goals = nodesFor("goal", graph.goals)

local isGoal = {}
for _, goal in ipairs(goals) do isGoal[goal] = true end
-- The estimates are for the file's own goals, and would mislead about any other.
local estimatesApply = #graph.goals == 0 or pac.equal(goals, graph.goals)

function getStartStates() return starts end
function getGoalStates() return goals end
function isGoalState(node) return isGoal[node] end
function getSuccessors(node) return graph:successors(node) end
function getPredecessors(node) return graph:predecessors(node) end
function heuristic(node) return estimatesApply and graph:estimate(node) or 0 end
function getPosition(node) return graph:position(node) end
