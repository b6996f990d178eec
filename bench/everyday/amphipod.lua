-- Sort four kinds of amphipod into their rooms for the least energy.
local rooms0 = {} -- top first
for r in pac.param("rooms", "DDDC,ACBA,CBAB,DACB"):gmatch("%u+") do
  rooms0[#rooms0 + 1] = r
end

local depth = #rooms0[1]
local kind = { "A", "B", "C", "D" }
local energy = { A = 1, B = 10, C = 100, D = 1000 }
local home = { A = 1, B = 2, C = 3, D = 4 }

function getStartState()
  return { hall = ("."):rep(11), rooms = rooms0 }
end

function isGoalState(s)
  for i = 1, 4 do
    if s.rooms[i] ~= kind[i]:rep(depth) then
      return false
    end
  end
  return true
end

local function clear(hall, from, to)
  local a, b = from < to and from + 1 or to, from < to and to or from - 1
  return not hall:sub(a, b):find("%u")
end

local function put(s, i, c)
  return s:sub(1, i - 1) .. c .. s:sub(i + 1)
end

function getSuccessors(s)
  local out = {}
  for p = 1, 11 do
    local c = s.hall:sub(p, p)
    local r = home[c]
    if r and not s.rooms[r]:find("[^" .. c .. "]") and clear(s.hall, p, 2 * r + 1) then
      local n = pac.copy(s)
      n.hall = put(s.hall, p, ".")
      n.rooms[r] = c .. s.rooms[r]
      out[#out + 1] = { n, c .. " home", energy[c] * (math.abs(p - 2 * r - 1) + depth - #s.rooms[r]) }
    end
  end
  for r = 1, 4 do
    if s.rooms[r]:find("[^" .. kind[r] .. "]") then
      local c = s.rooms[r]:sub(1, 1)
      for _, p in ipairs { 1, 2, 4, 6, 8, 10, 11 } do
        if clear(s.hall, 2 * r + 1, p) then
          local n = pac.copy(s)
          n.hall = put(s.hall, p, c)
          n.rooms[r] = s.rooms[r]:sub(2)
          out[#out + 1] = { n, c .. " to " .. p, energy[c] * (math.abs(p - 2 * r - 1) + depth - #s.rooms[r] + 1) }
        end
      end
    end
  end
  return out
end

function heuristic(s)
  local h = 0
  for p = 1, 11 do
    local c = s.hall:sub(p, p)
    if home[c] then
      h = h + energy[c] * (math.abs(p - 2 * home[c] - 1) + 1)
    end
  end
  for r = 1, 4 do
    for c in s.rooms[r]:gmatch(".") do
      if home[c] ~= r then
        h = h + energy[c] * (2 * math.abs(r - home[c]) + 2)
      end
    end
  end
  return h
end

function formatState(s)
  local t = { "#" .. s.hall .. "#" }
  for d = 1, depth do
    local row = "  #"
    for r = 1, 4 do
      row = row .. (("."):rep(depth - #s.rooms[r]) .. s.rooms[r]):sub(d, d) .. "#"
    end
    t[#t + 1] = row
  end
  return table.concat(t, "\n")
end

function peerKey(s)
  return s.hall .. table.concat(s.rooms, ",")
end
