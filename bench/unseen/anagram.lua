-- Turn a word into its anagram by reversing runs of letters. A reversal costs the length of its run.
local FROM, TO = "orchestra", "carthorse"

function getStartState() return FROM end
function isGoalState(word) return word == TO end

function getSuccessors(word)
  local moves = {}
  for i = 1, #word - 1 do
    for j = i + 1, math.min(#word, i + 3) do
      local run = word:sub(i, j)
      table.insert(moves, { word:sub(1, i - 1) .. run:reverse() .. word:sub(j + 1), "reverse " .. run, #run })
    end
  end
  return moves
end

function peerKey(word) return word end
