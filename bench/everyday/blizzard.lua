-- Cross a valley of moving blizzards, go back, and cross it again.
local rows = pac.lines(pac.param("file", "in/blizzard.txt"))
local H, W = #rows - 2, #rows[1] - 2
local period = 600 -- lcm(W, H)

local function at(x, y)
  return rows[y % H + 2]:sub(x % W + 2, x % W + 2)
end

local ends = { { W - 1, H }, { 0, -1 }, { W - 1, H } }

local function free(x, y, t)
  if x == 0 and y == -1 or x == W - 1 and y == H then
    return true
  end
  return x >= 0
    and x < W
    and y >= 0
    and y < H
    and at(x - t, y) ~= ">"
    and at(x + t, y) ~= "<"
    and at(x, y - t) ~= "v"
    and at(x, y + t) ~= "^"
end

local moves = { wait = { 0, 0 }, E = { 1, 0 }, W = { -1, 0 }, S = { 0, 1 }, N = { 0, -1 } }

function getStartState()
  return { x = 0, y = -1, t = 0, leg = 1 }
end

function isGoalState(s)
  return s.leg == 4
end

function getSuccessors(s)
  local out = {}
  local t = (s.t + 1) % period
  local e = ends[s.leg]
  for name, m in pairs(moves) do
    local x, y = s.x + m[1], s.y + m[2]
    if free(x, y, t) then
      out[#out + 1] = { { x = x, y = y, t = t, leg = s.leg + (x == e[1] and y == e[2] and 1 or 0) }, name }
    end
  end
  return out
end

function heuristic(s)
  if s.leg == 4 then
    return 0
  end
  return math.abs(s.x - ends[s.leg][1]) + math.abs(s.y - ends[s.leg][2]) + (3 - s.leg) * (W + H)
end

function peerKey(s)
  return ((s.t * 200 + s.x) * 40 + s.y + 1) * 5 + s.leg
end
