-- Fastest route with a tank that refills at pumps.
local adj = {}
local pump = {}
local tank = pac.param("tank", 120)
local GOAL = 4900
for _, l in ipairs(pac.lines("in/roads.txt")) do
  local v = {}
  for n in l:gmatch("%d+") do
    v[#v + 1] = tonumber(n)
  end
  if #v == 1 then
    pump[v[1]] = true
  else
    for i = 1, 2 do
      adj[v[i]] = adj[v[i]] or {}
      table.insert(adj[v[i]], { to = v[3 - i], time = v[3], fuel = v[4] })
    end
  end
end

function getStartState()
  return { at = 1, fuel = tank }
end

function isGoalState(s)
  return s.at == GOAL
end

function getSuccessors(s)
  local out = {}
  for _, e in ipairs(adj[s.at]) do
    if e.fuel <= s.fuel then
      out[#out + 1] = { { at = e.to, fuel = pump[e.to] and tank or s.fuel - e.fuel }, e.to, e.time }
    end
  end
  return out
end

function getPosition(s)
  return (s.at - 1) % 70, math.floor((s.at - 1) / 70)
end

function peerKey(s)
  return s.at * 1000 + s.fuel
end
