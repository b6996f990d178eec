-- More room seems never worse, but at item 58 a sack with just 54 to spare is fined.
defaults = { objective = "max" }
function getStartState() return { item = 1, room = 150 } end
function isGoalState(s) return s.item > 60 end
function getSuccessors(s)
  local weight, worth = 1 + s.item * 7 % 11, 1 + s.item * 5 % 13
  local fine = s.item == 58 and s.room == 54 and 40 or 0
  local steps = { { { item = s.item + 1, room = s.room }, "leave", -fine } }
  if weight <= s.room then steps[2] = { { item = s.item + 1, room = s.room - weight }, "take", worth - fine } end
  return steps
end
function getTemptingDominance(s) return s.item, s.room end
