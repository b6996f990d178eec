-- Bring every generator and chip to the fourth floor.
-- items[i] = {generator floor, chip floor}. sym=true sorts the pairs so equivalent states merge.
local floors = pac.param("floors", { 1, 1, 1, 2, 1, 2, 3, 3, 3, 3, 1, 1, 1, 1 })
local sym = pac.param("sym", true)
local names = { "Po", "Tm", "Pm", "Ru", "Co", "El", "Di", "Xe", "Zr" }

local function canon(items)
  if sym then
    table.sort(items, function(a, b)
      return a[1] * 5 + a[2] < b[1] * 5 + b[2]
    end)
  end
  return items
end

function getStartState()
  local items = {}
  for i = 1, #floors, 2 do
    items[#items + 1] = { floors[i], floors[i + 1] }
  end
  return { lift = 1, items = canon(items) }
end

function isGoalState(s)
  for _, p in ipairs(s.items) do
    if p[1] < 4 or p[2] < 4 then
      return false
    end
  end
  return true
end

local function safe(items)
  local gen = {}
  for _, p in ipairs(items) do
    gen[p[1]] = true
  end
  for _, p in ipairs(items) do
    if p[1] ~= p[2] and gen[p[2]] then
      return false
    end
  end
  return true
end

function getSuccessors(s)
  local here = {}
  local out = {}
  for i, p in ipairs(s.items) do
    for k = 1, 2 do
      if p[k] == s.lift then
        here[#here + 1] = { i, k }
      end
    end
  end
  for to = s.lift - 1, s.lift + 1, 2 do
    if to >= 1 and to <= 4 then
      for a = 1, #here do
        for b = a, #here do
          local items = pac.copy(s.items)
          local A = here[a]
          local B = here[b]
          items[A[1]][A[2]], items[B[1]][B[2]] = to, to
          if safe(items) then
            local what = names[A[1]]
              .. ("GM"):sub(A[2], A[2])
              .. (a ~= b and "+" .. names[B[1]] .. ("GM"):sub(B[2], B[2]) or "")
            out[#out + 1] = { { lift = to, items = canon(items) }, what .. ">" .. to }
          end
        end
      end
    end
  end
  return out
end

defaults = { algo = "bfs" }

function peerKey(s)
  local k = s.lift
  for _, p in ipairs(s.items) do
    k = k * 25 + p[1] * 5 + p[2]
  end
  return k
end
