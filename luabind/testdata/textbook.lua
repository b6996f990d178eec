-- The textbook's four searches, as one graph search over three kinds of frontier.
local function actionsTo(node)
  local actions = {}
  while node.parent do
    table.insert(actions, 1, node.action)
    node = node.parent
  end
  return actions
end

local function graphSearch(problem, frontier, priorityOf)
  local function push(node)
    if priorityOf then frontier:push(node, priorityOf(node)) else frontier:push(node) end
  end
  local closed = {}
  push { state = problem.getStartState(), cost = 0 }
  while not frontier:isEmpty() do
    local node = frontier:pop()
    if problem.isGoalState(node.state) then return actionsTo(node) end
    if not closed[node.state] then
      closed[node.state] = true
      for _, step in ipairs(problem.getSuccessors(node.state)) do
        push { state = step[1], action = step[2], cost = node.cost + step[3], parent = node }
      end
    end
  end
end

function depthFirstSearch(problem) return graphSearch(problem, pac.stack()) end

function breadthFirstSearch(problem) return graphSearch(problem, pac.queue()) end

function uniformCostSearch(problem)
  return graphSearch(problem, pac.priorityQueue(), function(node) return node.cost end)
end

function aStarSearch(problem, heuristic)
  return graphSearch(problem, pac.priorityQueue(), function(node) return node.cost + heuristic(node.state, problem) end)
end
