-- A broken calculator has six digits and a few working keys. Show the target with the least effort.
local START, TARGET = 1, 73829

local function reversed(n) return tonumber(tostring(n):reverse()) end

local keys = {
  { name = "+7", effort = 1, press = function(n) return n + 7 end },
  { name = "-5", effort = 1, press = function(n) return n - 5 end },
  { name = "x3", effort = 2, press = function(n) return n * 3 end },
  { name = "/2", effort = 2, press = function(n) return n / 2 end },
  { name = "append 4", effort = 3, press = function(n) return n * 10 + 4 end },
  { name = "reverse", effort = 4, press = reversed },
}

function getStartState() return START end
function isGoalState(n) return n == TARGET end

function getSuccessors(n)
  local steps = {}
  for _, key in ipairs(keys) do
    local shown = key.press(n)
    if shown >= 0 and shown <= 999999 and shown == math.floor(shown) then
      steps[#steps + 1] = { shown, key.name, key.effort }
    end
  end
  return steps
end

function peerKey(n) return n end
