-- Fly to the last airport as cheaply as possible, in a limited number of legs, with a few half-price vouchers.
local AIRPORTS, LEGS, VOUCHERS = 900, 60, 4
local seed = 2023
local function random(n)
  seed = seed * 16807 % 2147483647
  return seed % n + 1
end

local flights = {}
for from = 1, AIRPORTS do
  flights[from] = {}
  for _ = 1, 8 do
    local to = math.max(1, math.min(AIRPORTS, from + random(60) - 20))
    table.insert(flights[from], { to = to, fare = 2 * (20 + random(150)) })
  end
end

function getStartState() return { airport = 1, legs = 0, vouchers = VOUCHERS } end
function isGoalState(s) return s.airport == AIRPORTS end

function getSuccessors(s)
  local result = {}
  if s.legs == LEGS then return result end
  for _, flight in ipairs(flights[s.airport]) do
    local to, legs = flight.to, s.legs + 1
    result[#result + 1] = { { airport = to, legs = legs, vouchers = s.vouchers }, "fly to " .. to, flight.fare }
    if s.vouchers > 0 then
      local after = { airport = to, legs = legs, vouchers = s.vouchers - 1 }
      result[#result + 1] = { after, "voucher to " .. to, flight.fare / 2 }
    end
  end
  return result
end

function peerKey(s) return s.airport .. "," .. s.legs .. "," .. s.vouchers end
