-- A maze in which a turn costs 1000 and a step 1. tiles=true also counts the tiles on best paths.
local rows = pac.lines(pac.param("file", "in/reindeer.txt"))

local function find(c)
  for y, r in ipairs(rows) do
    local x = r:find(c)
    if x then
      return x, y
    end
  end
end

local sx, sy = find("S")
local ex, ey = find("E")
local DX, DY = { 1, 0, -1, 0 }, { 0, 1, 0, -1 }

local function moves(s, sign)
  local out = {
    { { x = s.x, y = s.y, d = s.d % 4 + 1 }, "R", 1000 },
    { { x = s.x, y = s.y, d = (s.d + 2) % 4 + 1 }, "L", 1000 },
  }
  local x, y = s.x + sign * DX[s.d], s.y + sign * DY[s.d]
  if rows[y]:sub(x, x) ~= "#" then
    out[3] = { { x = x, y = y, d = s.d }, "F", 1 }
  end
  return out
end

function getStartState()
  return { x = sx, y = sy, d = 1 }
end

function isGoalState(s)
  return s.x == ex and s.y == ey
end

function getSuccessors(s)
  return moves(s, 1)
end

function getPredecessors(s)
  return moves(s, -1)
end

function getGoalStates()
  local t = {}
  for d = 1, 4 do
    t[d] = { x = ex, y = ey, d = d }
  end
  return t
end

function tilesOnBestPaths()
  local best = pac.solve { algo = "ucs" }.cost
  local from = pac.costs {}
  local to = pac.costs { getStartStates = getGoalStates, getSuccessors = getPredecessors }
  local tiles = {}
  local n = 0
  for s, g in from:all() do
    if g + to:get(s) == best and not tiles[s.y * 1000 + s.x] then
      tiles[s.y * 1000 + s.x] = true
      n = n + 1
    end
  end
  return best, n
end

if pac.param("tiles", false) then
  print(tilesOnBestPaths())
end
