-- The three towers seem alike, but every step from heights 17, 2 and 5, in that order, costs 3.
function getStartState() return { 0, 0, 0 } end
function isGoalState(s) return s[1] == 12 and s[2] == 12 and s[3] == 12 end
function getSuccessors(s)
  local steps = {}
  for i = 1, 3 do
    for by = -1, 1, 2 do
      local t = pac.copy(s)
      t[i] = t[i] + by
      local cost = s[1] == 17 and s[2] == 2 and s[3] == 5 and 3 or 1
      if t[i] >= 0 and t[i] <= 19 then steps[#steps + 1] = { t, i .. ":" .. by, cost } end
    end
  end
  return steps
end
function getTemptingKey(s) return pac.sorted(s) end
