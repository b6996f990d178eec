-- For bench/puzzles/msa.lua, as a --with file: the sum, over each pair of sequences, of aligning those two alone.
-- The script keeps its sequences in a local, so they are read back from its steps.
local MISMATCH, GAP = 3, 2

local letters = {}
for i in ipairs(getStartState()) do
  letters[i] = {}
  local pos = getStartState()
  repeat
    local before = pos[i]
    for _, step in ipairs(getSuccessors(pos)) do
      if step[1][i] > before then
        pos[i], letters[i][before + 1] = before + 1, step[2]:sub(i, i)
      end
    end
  until pos[i] == before
end

local function pair(i, j)
  return pac.relaxed {
    -- The other sequences are used up.
    simplify = function(pos)
      local simple = {}
      for k = 1, #pos do simple[k] = (k == i or k == j) and pos[k] or #letters[k] end
      return simple
    end,
    -- Each pair pays only for its own two letters.
    cost = function(from, to)
      if from[i] == to[i] or from[j] == to[j] then return GAP end
      return letters[i][to[i]] == letters[j][to[j]] and 0 or MISMATCH
    end,
  }
end

local alignments = {}
for i = 1, #letters do
  for j = i + 1, #letters do alignments[#alignments + 1] = pair(i, j) end
end

function heuristic(pos)
  local total = 0
  for _, alignment in ipairs(alignments) do total = total + alignment(pos) end
  return total
end
