-- Job-shop scheduling: order each job's operations on shared machines so that the last one ends as early as possible.

local function map(list, f)
  local result = {}
  for i, item in ipairs(list) do result[i] = f(item, i) end
  return result
end

local function filter(list, keep)
  local result = {}
  for _, item in ipairs(list) do
    if keep(item) then result[#result + 1] = item end
  end
  return result
end

local function fold(list, initial, f)
  for _, item in ipairs(list) do initial = f(initial, item) end
  return initial
end

local function range(first, last)
  local result = {}
  for i = first, last do result[#result + 1] = i end
  return result
end

local function sum(list) return fold(list, 0, function(a, b) return a + b end) end
local function maximum(list) return fold(list, 0, math.max) end
local function constant(value) return function() return value end end
local function pluck(field) return function(item) return item[field] end end
local function with(list, index, value) return map(list, function(old, i) return i == index and value or old end) end
local function op(machine, time) return { machine = machine, time = time } end

local JOBS = {
  { op(3, 1), op(1, 3), op(2, 6), op(4, 7) },
  { op(2, 8), op(3, 5), op(1, 10), op(4, 4) },
  { op(3, 5), op(4, 4), op(1, 9), op(2, 1) },
  { op(2, 5), op(1, 5), op(3, 5), op(4, 3) },
  { op(3, 9), op(2, 3), op(1, 3), op(4, 1) },
  { op(2, 3), op(4, 3), op(1, 10), op(3, 1) },
}
local jobs, machines = range(1, pac.param("jobs", 5)), range(1, 4)

local function makespan(state) return maximum(state.jobFree) end

local function unfinished(state)
  return filter(jobs, function(job) return state.done[job] < #JOBS[job] end)
end

local function remaining(state, job)
  return map(range(state.done[job] + 1, #JOBS[job]), function(i) return JOBS[job][i] end)
end

-- Starts a job's next operation as early as it can. The cost is how much longer the whole schedule gets.
local function scheduler(state)
  return function(job)
    local operation = JOBS[job][state.done[job] + 1]
    local start = math.max(state.jobFree[job], state.machineFree[operation.machine])
    local after = {
      done = with(state.done, job, state.done[job] + 1),
      jobFree = with(state.jobFree, job, start + operation.time),
      machineFree = with(state.machineFree, operation.machine, start + operation.time),
    }
    return { after, "job " .. job .. " at " .. start, makespan(after) - makespan(state) }
  end
end

function getStartState()
  return { done = map(jobs, constant(0)), jobFree = map(jobs, constant(0)), machineFree = map(machines, constant(0)) }
end

function isGoalState(state) return #unfinished(state) == 0 end

function getSuccessors(state) return map(unfinished(state), scheduler(state)) end

-- No job and no machine can finish before it has done all the work that it has left.
function heuristic(state)
  local left = map(jobs, function(job) return remaining(state, job) end)
  local function duration(operations) return sum(map(operations, pluck("time"))) end
  local function jobEnd(job) return state.jobFree[job] + duration(left[job]) end
  local function machineEnd(machine)
    local function usesIt(operation) return operation.machine == machine end
    local work = map(left, function(operations) return duration(filter(operations, usesIt)) end)
    return state.machineFree[machine] + sum(work)
  end
  return math.max(maximum(map(jobs, jobEnd)), maximum(map(machines, machineEnd))) - makespan(state)
end

function peerKey(state)
  local function join(field) return table.concat(state[field], ",") end
  return table.concat(map({ "done", "jobFree", "machineFree" }, join), "/")
end
