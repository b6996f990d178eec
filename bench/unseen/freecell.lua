-- A small game of FreeCell: four suits of five cards, four columns and three cells. Win in the fewest moves.
local TOP, CELLS = 5, 3
local SUITS = { "S", "H", "D", "C" }
local RED = { H = true, D = true }
local DEAL = {
  { "1S", "3H", "5C", "2D", "4S" },
  { "2C", "1H", "4D", "3C", "5S" },
  { "1D", "2S", "5H", "4C", "3D" },
  { "1C", "2H", "3S", "5D", "4H" },
}

local function rank(card) return tonumber(card:sub(1, 1)) end
local function suit(card) return card:sub(2, 2) end

local function fits(card, column)
  local under = column[#column]
  return under == nil or (rank(under) == rank(card) + 1 and RED[suit(under)] ~= RED[suit(card)])
end

function getStartState()
  local cells = {}
  for i = 1, CELLS do cells[i] = false end
  return { columns = DEAL, cells = cells, home = { S = 0, H = 0, D = 0, C = 0 } }
end

function heuristic(game) -- every card that is still out needs a move
  local left = 0
  for _, height in pairs(game.home) do left = left + TOP - height end
  return left
end

function isGoalState(game) return heuristic(game) == 0 end

function getSuccessors(game)
  local moves = {}
  local function play(card, area, index)
    local function lift(where)
      local after = pac.copy(game)
      if area == "cell" then after.cells[index] = false else table.remove(after.columns[index]) end
      table.insert(moves, { after, card .. " to " .. where })
      return after
    end
    if game.home[suit(card)] == rank(card) - 1 then lift("home").home[suit(card)] = rank(card) end
    for i, column in ipairs(game.columns) do
      if fits(card, column) then table.insert(lift("column " .. i).columns[i], card) end
    end
    if area == "column" then
      for i = 1, CELLS do
        if not game.cells[i] then
          lift("cell").cells[i] = card
          break
        end
      end
    end
  end
  for i, column in ipairs(game.columns) do
    if #column > 0 then play(column[#column], "column", i) end
  end
  for i = 1, CELLS do
    if game.cells[i] then play(game.cells[i], "cell", i) end
  end
  return moves
end

function peerKey(game)
  local parts = {}
  for _, column in ipairs(game.columns) do parts[#parts + 1] = table.concat(column) end
  for i = 1, CELLS do parts[#parts + 1] = game.cells[i] or "" end
  for _, s in ipairs(SUITS) do parts[#parts + 1] = game.home[s] end
  return table.concat(parts, "|")
end
