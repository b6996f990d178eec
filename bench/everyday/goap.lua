-- A game planner called from 500 different world states.
local facts = {
  "axe", "wood", "ore", "pick", "iron", "sword", "gold", "food",
  "fire", "fed", "bow", "arrows", "armour", "scouted", "wolfDead", "rested",
}
local acts = {
  { "buyAxe", 2, { gold = true }, { axe = true, gold = false } },
  { "chop", 3, { axe = true }, { wood = true } },
  { "sticks", 8, {}, { wood = true } },
  { "buyPick", 2, { gold = true }, { pick = true, gold = false } },
  { "mine", 4, { pick = true }, { ore = true } },
  { "work", 6, { rested = true }, { gold = true, rested = false } },
  { "sleep", 5, {}, { rested = true, fire = false } },
  { "light", 1, { wood = true }, { fire = true, wood = false } },
  { "smelt", 3, { ore = true, fire = true }, { iron = true, ore = false } },
  { "forgeSword", 4, { iron = true, fire = true }, { sword = true, iron = false } },
  { "forgeArmour", 5, { iron = true, fire = true }, { armour = true, iron = false } },
  { "carveBow", 6, { wood = true, axe = true }, { bow = true, wood = false } },
  { "fletch", 2, { wood = true }, { arrows = true, wood = false } },
  { "hunt", 3, { bow = true, arrows = true }, { food = true, arrows = false } },
  { "buyFood", 1, { gold = true }, { food = true, gold = false } },
  { "cook", 2, { food = true, fire = true }, { fed = true, food = false } },
  { "scout", 3, {}, { scouted = true } },
  { "fight", 4, { sword = true, armour = true, scouted = true }, { wolfDead = true, fed = false } },
  { "shoot", 9, { bow = true, arrows = true, scouted = true }, { wolfDead = true, arrows = false } },
}

local function world(n)
  local s = {}
  for i, f in ipairs(facts) do
    s[f] = math.floor(n / 2 ^ (i - 1)) % 2 == 1
  end
  return s
end

local function holds(s, c)
  for k, v in pairs(c) do
    if s[k] ~= v then
      return false
    end
  end
  return true
end

function getStartState()
  return world(pac.param("world", 0))
end

function isGoalState(s)
  return s.wolfDead and s.fed
end

function getSuccessors(s)
  local out = {}
  for _, a in ipairs(acts) do
    if holds(s, a[3]) and not holds(s, a[4]) then
      local n = pac.copy(s)
      for k, v in pairs(a[4]) do
        n[k] = v
      end
      out[#out + 1] = { n, a[1], a[2] }
    end
  end
  return out
end

function heuristic(s)
  return (s.wolfDead and 0 or 4) + (s.fed and 0 or 2)
end

local t = os.clock()
local sum = 0
local exp = 0
local calls = pac.param("calls", 500)
for i = 1, calls do
  local r = pac.solve { start = world(i * 7919 % 65536), heuristic = heuristic }
  sum, exp = sum + r.cost, exp + r.expanded
end

if calls > 0 then
  print(sum, exp, os.clock() - t)
end
