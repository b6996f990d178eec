-- Lift generators and their chips to floor 4, one or two at a time.
-- Item 2k - 1 is a generator and item 2k its chip, which another generator fries unless its own is there.
local floors = pac.param("floors", { 1, 1, 1, 2, 3, 3 })
assert(#floors > 0 and #floors % 2 == 0, "give a floor for each generator and then its chip")

local function isSafe(at)
  local hasGenerator = {}
  for i = 1, #at, 2 do hasGenerator[at[i]] = true end
  for i = 2, #at, 2 do
    if at[i] ~= at[i - 1] and hasGenerator[at[i]] then return false end
  end
  return true
end

function getStartState() return { lift = 1, at = floors } end
function isGoalState(s) return math.min(unpack(s.at)) == 4 end
function getSuccessors(s)
  local steps = {}
  for _, to in ipairs(({ { 2 }, { 1, 3 }, { 2, 4 }, { 3 } })[s.lift]) do
    for a = 1, #s.at do
      for b = a, s.at[a] == s.lift and #s.at or 0 do
        local at = { unpack(s.at) }
        at[a], at[b] = to, to
        if s.at[b] == s.lift and isSafe(at) then
          steps[#steps + 1] = { { lift = to, at = at }, a .. (a < b and "+" .. b or "") .. ">" .. to }
        end
      end
    end
  end
  return steps
end

-- It makes no difference which pair is which.
function getStateKey(s)
  local kinds = {}
  for i = 1, #s.at, 2 do kinds[#kinds + 1] = s.at[i] * 5 + s.at[i + 1] end
  table.sort(kinds)
  return { s.lift, kinds }
end

defaults = { algo = "bfs" }
