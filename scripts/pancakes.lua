-- Sort a stack of pancakes by flipping its top few, again and again.
--   pacrepl run pancakes --set stack="3 1 4 2"
-- A state lists the sizes, 1 to n, from the top down.
local stack = pac.param("stack", { 4, 7, 2, 6, 1, 5, 3 })
assert(pac.set(stack) == pac.range(#stack), "the sizes must be 1 to " .. #stack .. ", once each")

function getStartState() return stack end

function isGoalState(sizes)
  for i, size in ipairs(sizes) do
    if size ~= i then return false end
  end
  return true
end

function getSuccessors(sizes)
  local successors = {}
  for count = 2, #sizes do
    local flipped = { unpack(sizes) }
    for i = 1, count do flipped[i] = sizes[count + 1 - i] end
    successors[count - 1] = { flipped, count, 1 }
  end
  return successors
end

-- These two let -a bidirectional search from the goal as well. A flip undoes itself.
function getGoalStates() return { pac.range(#stack):list() } end
getPredecessors = getSuccessors

-- Neighbours that are not one size apart must be parted, and a flip parts one pair. The plate is size n + 1.
function gapHeuristic(sizes)
  local gaps = 0
  for i, size in ipairs(sizes) do
    if math.abs(size - (sizes[i + 1] or #sizes + 1)) > 1 then gaps = gaps + 1 end
  end
  return gaps
end

-- For check --fuzz: a shuffled stack.
function randomInstance(pick)
  local sizes = {}
  for size = 1, pick(2, 6) do table.insert(sizes, size - pick(0, size - 1), size) end
  return { stack = sizes }
end

defaults = { ties = "deep" }
