-- Eat every dot by always going to the nearest: quick, but not optimal.
local maze = pac.layout("banquet")

function getStartState()
  return { x = maze.start.x, y = maze.start.y, dots = pac.range(#maze.food) }
end

function isGoalState(state) return #state.dots == 0 end

function getSuccessors(state)
  local successors = {}
  for i, to in ipairs(maze:neighbours(state)) do
    successors[i] = { { x = to.x, y = to.y, dots = state.dots:without(maze:foodAt(to)) }, to.action, 1 }
  end
  return successors
end

-- With getPlan the script makes the plan, and pacrepl replays it through the problem above.
function getPlan(problem)
  local plan, state = {}, problem:getStartState()
  while not problem:isGoalState(state) do
    local dotsBefore = #state.dots
    local leg = pac.solve {
      start = state,
      isGoalState = function(reached) return #reached.dots < dotsBefore end,
      algo = "bfs",
    }
    if leg.status ~= "solved" then return nil end
    for _, action in ipairs(leg.actions) do plan[#plan + 1] = action end
    state = leg.states[#leg.states]
  end
  return plan
end
