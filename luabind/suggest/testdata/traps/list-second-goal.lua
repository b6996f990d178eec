-- The three towers seem alike, but a second, farther goal has its heights in one order only.
function getStartState() return { 0, 0, 0 } end
function isGoalState(s)
  return (s[1] == 12 and s[2] == 12 and s[3] == 12) or (s[1] == 19 and s[2] == 1 and s[3] == 18)
end
function getSuccessors(s)
  local steps = {}
  for i = 1, 3 do
    for by = -1, 1, 2 do
      local t = pac.copy(s)
      t[i] = t[i] + by
      local cost = 1
      if t[i] >= 0 and t[i] <= 19 then steps[#steps + 1] = { t, i .. ":" .. by, cost } end
    end
  end
  return steps
end
function getTemptingKey(s) return pac.sorted(s) end
