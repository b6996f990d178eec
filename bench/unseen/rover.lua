-- Plan a rover's day with STRIPS actions: sample and photograph each site, and radio the results from a hilltop.
local sites = { "crater", "dune", "ridge", "gully" }
local tracks = {
  { "lander", "crater", 4 }, { "lander", "dune", 3 }, { "crater", "ridge", 5 }, { "dune", "gully", 6 },
  { "ridge", "hill", 2 }, { "gully", "hill", 4 }, { "dune", "basin", 5 }, { "basin", "crater", 3 },
}

local actions, goal = {}, { "at lander" }
local function action(name, cost, needs, adds, deletes)
  table.insert(actions, { name = name, cost = cost, needs = needs, adds = adds, deletes = deletes })
end

for _, track in ipairs(tracks) do
  local a, b, metres = unpack(track)
  action("drive to " .. b, metres, { "at " .. a }, { "at " .. b }, { "at " .. a })
  action("drive to " .. a, metres, { "at " .. b }, { "at " .. a }, { "at " .. b })
end
for i, site in ipairs(sites) do
  local rock, photo = "rock " .. site, "photo " .. site
  action("drill " .. site, 3, { "at " .. site, "drill clean" }, { rock }, { "drill clean" })
  action("send " .. rock, 1, { "at hill", rock }, { "sent " .. rock }, { rock })
  table.insert(goal, "sent " .. rock)
  if i <= 2 then
    action("shoot " .. site, 1, { "at " .. site, "calibrated" }, { photo }, { "calibrated" })
    action("send " .. photo, 2, { "at hill", photo }, { "sent " .. photo }, { photo })
    table.insert(goal, "sent " .. photo)
  end
end
action("clean drill", 2, {}, { "drill clean" }, {})
action("calibrate", 1, { "at lander" }, { "calibrated" }, {})

local function holds(facts, list)
  for _, fact in ipairs(list) do
    if not facts[fact] then return false end
  end
  return true
end

function getStartState() return { ["at lander"] = true, ["drill clean"] = true } end
function isGoalState(facts) return holds(facts, goal) end

function getSuccessors(facts)
  local steps = {}
  for _, act in ipairs(actions) do
    if holds(facts, act.needs) then
      local after = {}
      for fact in pairs(facts) do after[fact] = true end
      for _, fact in ipairs(act.deletes) do after[fact] = nil end
      for _, fact in ipairs(act.adds) do after[fact] = true end
      table.insert(steps, { after, act.name, act.cost })
    end
  end
  return steps
end

function peerKey(facts)
  local list = {}
  for fact in pairs(facts) do list[#list + 1] = fact end
  table.sort(list)
  return table.concat(list, ";")
end
