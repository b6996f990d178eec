-- For bench/fresh/hanoi4.lua, as a --with file. A move shifts one disc, so the costs of separate groups add up.
local function group(smallest, largest)
  return pac.relaxed {
    simplify = function(pegs)
      local simple = {}
      for p = 1, PEGS do
        local kept = {}
        for _, disc in ipairs(pegs[p]) do
          if disc >= smallest and disc <= largest then kept[#kept + 1] = disc end
        end
        simple[p] = kept
      end
      return simple
    end,
    isGoalState = function(pegs) return #pegs[PEGS] == largest - smallest + 1 end,
  }
end

local small, large = group(1, 2), group(3, DISCS)

function heuristic(pegs) return small(pegs) + large(pegs) end
