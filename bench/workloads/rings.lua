-- Sort letters by turning a ring and reversing its first four: string states, and the string library.
local GOAL, START = "abcdefghij", "cbeiagdhjf"

function getStartState() return START end

function isGoalState(ring) return ring == GOAL end

function getSuccessors(ring)
  return {
    { ring:sub(2) .. ring:sub(1, 1), "Left", 1 },
    { ring:sub(-1) .. ring:sub(1, -2), "Right", 1 },
    { ring:sub(1, 4):reverse() .. ring:sub(5), "Flip", 1 },
  }
end

-- A flip changes two pairs of neighbours.
function heuristic(ring)
  local breaks, previous = 0, ring:byte(-1)
  for i = 1, #ring do
    local letter = ring:byte(i)
    local gap = math.abs(letter - previous)
    if gap ~= 1 and gap ~= #ring - 1 then breaks = breaks + 1 end
    previous = letter
  end
  return math.ceil(breaks / 2)
end

function peerKey(ring) return ring end
