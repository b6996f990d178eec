-- Measure out water with jugs that have no marks.
--   pacrepl run jugs --set sizes=4,9 --set want=6
-- A state lists the litres in each jug.
local sizes, want = pac.param("sizes", { 3, 5 }), pac.param("want", 4)

function getStartState()
  local empty = {}
  for i in ipairs(sizes) do empty[i] = 0 end
  return empty
end

function isGoalState(jugs)
  for _, litres in ipairs(jugs) do
    if litres == want then return true end
  end
  return false
end

local function with(jugs, i, litres)
  local changed = pac.copy(jugs)
  changed[i] = litres
  return changed
end

function getSuccessors(jugs)
  local successors = {}
  for i, size in ipairs(sizes) do
    if jugs[i] < size then table.insert(successors, { with(jugs, i, size), "fill " .. i }) end
    if jugs[i] > 0 then table.insert(successors, { with(jugs, i, 0), "empty " .. i }) end
    for j = 1, #sizes do
      local poured = math.min(jugs[i], sizes[j] - jugs[j])
      if j ~= i and poured > 0 then
        local after = with(with(jugs, i, jugs[i] - poured), j, jugs[j] + poured)
        table.insert(successors, { after, "pour " .. i .. " into " .. j })
      end
    end
  end
  return successors
end

-- For check --fuzz: two or three jugs, and an amount that fits in the first.
function randomInstance(pick)
  local drawn = {}
  for i = 1, pick(2, 3) do drawn[i] = pick(1, 12) end
  return { sizes = drawn, want = pick(1, drawn[1]) }
end

defaults = { algo = "bfs" }
