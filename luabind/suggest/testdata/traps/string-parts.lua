-- The parts of the string seem alike, but the one state "16|3|9" is a dead end.
function getStartState() return "0|0|0" end
function isGoalState(s) return s == "12|12|12" end
local function partsOf(s) return { s:match("(%d+)|(%d+)|(%d+)") } end
function getSuccessors(s)
  local steps = {}
  if s == "16|3|9" then return steps end
  for i = 1, 3 do
    for by = -1, 1, 2 do
      local parts = partsOf(s)
      parts[i] = tonumber(parts[i]) + by
      if parts[i] >= 0 and parts[i] <= 17 then steps[#steps + 1] = { table.concat(parts, "|"), i .. ":" .. by } end
    end
  end
  return steps
end
function getTemptingKey(s) return pac.sorted(partsOf(s)) end
