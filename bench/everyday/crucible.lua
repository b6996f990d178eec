-- The cheapest way over a grid of digits, in straight runs of `min` to `max` cells.
local rows = pac.lines(pac.param("file", "in/crucible.txt"))
local lo, hi = pac.param("min", 4), pac.param("max", 10)
local H, W = #rows, #rows[1]
local D = { E = { 1, 0 }, S = { 0, 1 }, W = { -1, 0 }, N = { 0, -1 } }
local back = { E = "W", W = "E", N = "S", S = "N" }

function getStartStates()
  return { { x = 1, y = 1, dir = "E", run = 0 }, { x = 1, y = 1, dir = "S", run = 0 } }
end

function isGoalState(s)
  return s.x == W and s.y == H and s.run >= lo
end

function getSuccessors(s)
  local out = {}
  for name, d in pairs(D) do
    local x, y = s.x + d[1], s.y + d[2]
    local ok = name == s.dir and s.run < hi or name ~= s.dir and name ~= back[s.dir] and s.run >= lo
    if ok and x >= 1 and x <= W and y >= 1 and y <= H then
      out[#out + 1] = {
        { x = x, y = y, dir = name, run = name == s.dir and s.run + 1 or 1 },
        name,
        tonumber(rows[y]:sub(x, x)),
      }
    end
  end
  return out
end

function heuristic(s)
  return W - s.x + H - s.y
end

function peerKey(s)
  return s.x .. "," .. s.y .. s.dir .. s.run
end
