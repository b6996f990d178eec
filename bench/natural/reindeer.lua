-- The cheapest way through a maze where turning is dear, and how many tiles lie on any such way.
local maze = pac.grid("../everyday/in/reindeer.txt", { wall = "#" })
local start, dx, dy = maze:find("S"), { 1, 0, -1, 0 }, { 0, 1, 0, -1 }

function getStartState() return { x = start.x, y = start.y, d = 1 } end
function isGoalState(s) return maze:at(s) == "E" end
function getSuccessors(s)
  local ahead = { x = s.x + dx[s.d], y = s.y + dy[s.d], d = s.d }
  return {
    { { x = s.x, y = s.y, d = s.d % 4 + 1 }, "R", 1000 },
    { { x = s.x, y = s.y, d = (s.d + 2) % 4 + 1 }, "L", 1000 },
    not maze:isWall(ahead) and { ahead, "F", 1 } or nil,
  }
end

local tiles = {}
for i, s in ipairs(pac.solve { all = true }.onBestPlans) do tiles[i] = s.y * maze.width + s.x end
print(#pac.set(tiles))
