-- Towers of Hanoi with four pegs: move the tower from the first peg to the last, never a disc onto a smaller one.
-- A state is an array of pegs, each an array of disc sizes from the bottom up.

DISCS = pac.param("discs", 9)
PEGS = 4

function getStartState()
  local pegs = {}
  for p = 1, PEGS do
    pegs[p] = {}
  end
  for i = 1, DISCS do
    pegs[1][i] = DISCS - i + 1
  end
  return pegs
end

function isGoalState(pegs)
  return #pegs[PEGS] == DISCS
end

function canMove(pegs, from, to)
  if from == to or #pegs[from] == 0 then
    return false
  end
  return #pegs[to] == 0 or pegs[from][#pegs[from]] < pegs[to][#pegs[to]]
end

function getSuccessors(pegs)
  local moves = {}
  for from = 1, PEGS do
    for to = 1, PEGS do
      if canMove(pegs, from, to) then
        local after = pac.copy(pegs)
        local disc = table.remove(after[from])
        table.insert(after[to], disc)
        table.insert(moves, { after, from .. " to " .. to, 1 })
      end
    end
  end
  return moves
end

-- A disc off the last peg must move once. One on it, but above a missing larger disc, must leave and come back.
function heuristic(pegs)
  local estimate = DISCS - #pegs[PEGS]
  for i = 1, #pegs[PEGS] do
    if pegs[PEGS][i] ~= DISCS - i + 1 then
      estimate = estimate + 2
    end
  end
  return estimate
end

function peerKey(pegs)
  local key = 0
  for p = 1, PEGS do
    for i = 1, #pegs[p] do
      key = key + (p - 1) * PEGS ^ (pegs[p][i] - 1)
    end
  end
  return key
end
