-- Peg solitaire: jump pegs over one another, removing each peg that is jumped, until one is left in the centre.
-- A state is the set of holes that hold a peg, such as { d3 = true, d4 = true }.

local PICTURE = {
  "  ...  ",
  "  .o.  ",
  "..ooo..",
  ".ooooo.",
  "ooooooo",
  "  ...  ",
  "  ...  ",
}
local CENTRE = "d4"

local function holeName(row, col) return string.char(96 + col) .. row end

local isHole, startPegs = {}, {}
for row, line in ipairs(PICTURE) do
  for col = 1, #line do
    local mark = line:sub(col, col)
    if mark ~= " " then isHole[holeName(row, col)] = true end
    if mark == "o" then startPegs[holeName(row, col)] = true end
  end
end

local jumps = {}
for row, line in ipairs(PICTURE) do
  for col = 1, #line do
    for _, step in ipairs { { -1, 0 }, { 1, 0 }, { 0, -1 }, { 0, 1 } } do
      local from = holeName(row, col)
      local over = holeName(row + step[1], col + step[2])
      local to = holeName(row + 2 * step[1], col + 2 * step[2])
      if isHole[from] and isHole[over] and isHole[to] then
        jumps[#jumps + 1] = { from = from, over = over, to = to }
      end
    end
  end
end

local function size(set)
  local count = 0
  for _ in pairs(set) do count = count + 1 end
  return count
end

local function clone(set)
  local copy = {}
  for member in pairs(set) do copy[member] = true end
  return copy
end

function getStartState() return clone(startPegs) end

function isGoalState(pegs) return pegs[CENTRE] == true and size(pegs) == 1 end

function getSuccessors(pegs)
  local successors = {}
  for _, jump in ipairs(jumps) do
    if pegs[jump.from] and pegs[jump.over] and not pegs[jump.to] then
      local after = clone(pegs)
      after[jump.from], after[jump.over], after[jump.to] = nil, nil, true
      successors[#successors + 1] = { after, jump.from .. "-" .. jump.to, 1 }
    end
  end
  return successors
end

function peerKey(pegs)
  local names = {}
  for name in pairs(pegs) do names[#names + 1] = name end
  table.sort(names)
  return table.concat(names, " ")
end
