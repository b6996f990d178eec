-- Water sort: pour coloured water between tubes until every tube is empty or full of one colour.
-- A state is a string such as "[abba][ba][ab][]", with each tube written from the bottom up.

local CAPACITY = 4
local START = pac.param("tubes", "[dagb][cfea][bgdc][eafd][gcbe][fdag][becf][][]")

local function tubesOf(state)
  local tubes = {}
  for tube in state:gmatch("%[(%a*)%]") do tubes[#tubes + 1] = tube end
  return tubes
end

-- The state after pouring tube `from` into tube `to`, or nil if that is not allowed.
local function pour(state, tubes, from, to)
  local source, target = tubes[from], tubes[to]
  if source == "" or #target == CAPACITY then return nil end
  local colour = source:sub(-1)
  if target ~= "" and target:sub(-1) ~= colour then return nil end

  local amount = math.min(#source:match(colour .. "+$"), CAPACITY - #target)
  local index = 0
  return (state:gsub("%b[]", function()
    index = index + 1
    if index == from then return ("[%s]"):format(source:sub(1, -amount - 1)) end
    if index == to then return ("[%s%s]"):format(target, colour:rep(amount)) end
  end))
end

function getStartState() return START end

function isGoalState(state)
  local fullTube = "%[(%a)" .. ("%1"):rep(CAPACITY - 1) .. "%]"
  return not state:gsub(fullTube, ""):find("%a")
end

function getSuccessors(state)
  local tubes, successors = tubesOf(state), {}
  for from = 1, #tubes do
    for to = 1, #tubes do
      local poured = from ~= to and pour(state, tubes, from, to)
      if poured then successors[#successors + 1] = { poured, string.format("pour %d into %d", from, to), 1 } end
    end
  end
  return successors
end

-- A pour removes at most one boundary between two colours.
function heuristic(state)
  local boundaries = 0
  for below, position in state:gmatch("(%a)()") do
    if state:find("^[^%]" .. below .. "]", position) then boundaries = boundaries + 1 end
  end
  return boundaries
end

function peerKey(state) return state end
