-- Fastest route, with a tank that refills at pumps.
local roads, isPump, tank = {}, {}, pac.param("tank", 120)
for _, line in ipairs(pac.lines("../everyday/in/roads.txt")) do
  local v = {}
  for n in line:gmatch("%d+") do v[#v + 1] = tonumber(n) end
  if #v == 1 then isPump[v[1]] = true end
  for i = 1, #v > 1 and 2 or 0 do
    roads[v[i]] = roads[v[i]] or {}
    table.insert(roads[v[i]], { to = v[3 - i], time = v[3], fuel = v[4] })
  end
end

function getStartState() return { at = 1, fuel = tank } end
function isGoalState(s) return s.at == 4900 end
function getDominance(s) return s.at, s.fuel end
function getSuccessors(s)
  local steps = {}
  for _, r in ipairs(roads[s.at]) do
    local fuel = isPump[r.to] and tank or s.fuel - r.fuel
    if r.fuel <= s.fuel then steps[#steps + 1] = { { at = r.to, fuel = fuel }, r.to, r.time } end
  end
  return steps
end
