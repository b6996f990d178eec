-- The longest way from junction 1 to junction 36 that passes none twice.
local ways = {}
for _, line in ipairs(pac.lines("../everyday/in/junctions.txt")) do
  local a, b, length = line:match("(%d+) (%d+) (%d+)")
  for from, to in pairs { [tonumber(a)] = tonumber(b), [tonumber(b)] = tonumber(a) } do
    ways[from] = ways[from] or {}
    table.insert(ways[from], { to = to, length = tonumber(length) })
  end
end

function getStartState() return { at = 1, seen = pac.set { 1 } } end
function isGoalState(s) return s.at == 36 end
function getSuccessors(s)
  local steps = {}
  for _, way in ipairs(ways[s.at]) do
    if not s.seen:has(way.to) then
      table.insert(steps, { { at = way.to, seen = s.seen:with(way.to) }, way.to, way.length })
    end
  end
  return steps
end

defaults = { objective = "max", algo = "dfbnb" }
