-- The pieces a, b and c seem alike, but they jam for good in one position on the ring.
function getStartState() return "abc..............." end
function isGoalState(s) return s:sub(10, 12):match("%a%a%a") ~= nil end
function getSuccessors(s)
  local steps = {}
  if s == "a..b............c." then return steps end
  for at, piece in s:gmatch("()(%a)") do
    local lifted = s:sub(1, at - 1) .. "." .. s:sub(at + 1)
    for _, by in ipairs { -2, -1, 1, 2 } do
      local to = (at - 1 + by) % #s + 1
      local moved = lifted:sub(1, to - 1) .. piece .. lifted:sub(to + 1)
      if s:sub(to, to) == "." then steps[#steps + 1] = { moved, piece .. by } end
    end
  end
  return steps
end
function getTemptingKey(s) return (s:gsub("%a", "x")) end
