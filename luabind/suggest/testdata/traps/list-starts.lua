-- The three towers seem alike, but one of several starts cannot be reached from the others, and it lowers only its
-- first tower cheaply.
function getStartStates() return { { 0, 0, 0 }, { 0, 20, 0 }, { 20, 0, 0 }, { 12, 12, 0 } } end
function isGoalState(s) return s[1] == 12 and s[2] == 12 and s[3] == 12 end
function getSuccessors(s)
  local steps = {}
  for i = 1, 3 do
    for by = -1, 1, 2 do
      local t = pac.copy(s)
      t[i] = t[i] + by
      local cost = s[1] == 20 and i == 1 and 0.5 or 1
      if t[i] >= 0 and t[i] <= 19 then steps[#steps + 1] = { t, i .. ":" .. by, cost } end
    end
  end
  return steps
end
function getTemptingKey(s) return pac.sorted(s) end
