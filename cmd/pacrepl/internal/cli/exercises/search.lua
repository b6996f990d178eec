-- TASK
--   Check it:  pacrepl check FILE --like MODEL --sandbox
--   Watch it:  pacrepl run position -l tinyMaze --with FILE -a FUNCTION --trace
--
-- problem.getStartState()        the state to begin in
-- problem.isGoalState(state)     true or false
-- problem.getSuccessors(state)   a list of { nextState, action, cost }. Each call counts as an expansion
-- problem.getCostOfActions(list) the total cost of a list of actions from the start
--
-- Equal states are one value, so seen[state] = true and == both work. Do not change a state.
-- pac.stack(), pac.queue() and pac.priorityQueue() have :push(item), :pop() and :isEmpty().
-- The last takes :push(item, priority) and :update(item, priority), and pops the lowest first.
--
-- Return the list of actions that leads from the start to a goal, or nil if there is none.
function FUNCTION(PARAMETERS)
  return nil
end
