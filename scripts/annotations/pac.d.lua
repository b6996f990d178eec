---@meta
-- What pacrepl gives a script and asks of it, for the Lua language server. Keep it beside your scripts.
-- luacheck: ignore 121 122 131 212

---A number, string, boolean, set, or any nesting of tables of those, compared by value.
---@alias pac.State any
---@alias pac.Point { x: integer, y: integer }
---A step: the next state, the action, and a cost that is 1 if left out.
---With the objective "max" it is a reward, which may be negative.
---@alias pac.Step [pac.State, any, number?]
---A heuristic is a global function named heuristic or somethingHeuristic. math.huge marks a dead end.
---@alias pac.Heuristic fun(state: pac.State, problem: pac.Problem): number
---@alias pac.Algorithm "dfs"|"dfs-path"|"bfs"|"ucs"|"astar"|"greedy"|"wastar"|"iddfs"|"idastar"|"beam"|"anytime"
---| "dfbnb"
---| "bidirectional"

---An immutable set of whole numbers. # counts it, and == compares by value.
---@class pac.Set
---@operator len: integer
---@field has fun(self: pac.Set, member: integer?): boolean
---@field with fun(self: pac.Set, member: integer?): pac.Set
---@field without fun(self: pac.Set, member: integer?): pac.Set
---@field list fun(self: pac.Set): integer[] The members, in rising order.
---@field subset fun(self: pac.Set, other: pac.Set): boolean Whether every member is in other.
---@field union fun(self: pac.Set, other: pac.Set): pac.Set
---@field intersection fun(self: pac.Set, other: pac.Set): pac.Set
---@field difference fun(self: pac.Set, other: pac.Set): pac.Set

---A stack or a queue. # counts its items.
---@class pac.Container
---@operator len: integer
---@field push fun(self: pac.Container, item: any)
---@field pop fun(self: pac.Container): any Removes the next item, and returns it.
---@field isEmpty fun(self: pac.Container): boolean

---A priority queue. # counts its items.
---@class pac.PriorityQueue
---@operator len: integer
---@field push fun(self: pac.PriorityQueue, item: any, priority: number)
---@field pop fun(self: pac.PriorityQueue): any Removes the item of lowest priority, and returns it.
---@field isEmpty fun(self: pac.PriorityQueue): boolean
---@field update fun(self: pac.PriorityQueue, item: any, priority: number) Lowers a waiting item, or else pushes it.

---A maze. Its methods take a point, or x and y.
---@class pac.Layout
---@field name string
---@field width integer
---@field height integer
---@field start pac.Point Pacman's cell; a Moving AI map has none.
---@field food pac.Point[]
---@field capsules pac.Point[]
---@field ghosts pac.Point[]
---@field corners pac.Point[]
---@field isWall fun(self: pac.Layout, at: pac.Point|integer, y?: integer): boolean
---@field at fun(self: pac.Layout, at: pac.Point|integer, y?: integer): string? The cell's letter in the file.
---@field foodAt fun(self: pac.Layout, at: pac.Point|integer, y?: integer): integer? The dot's index in food.
---@field neighbours fun(self: pac.Layout, at: pac.Point|integer, y?: integer): pac.Neighbour[]
---@field neighbors fun(self: pac.Layout, at: pac.Point|integer, y?: integer): pac.Neighbour[]
---@field distance fun(self: pac.Layout, ...: pac.Point|integer): number Steps between two cells, or math.huge.
---@field distances fun(self: pac.Layout, points: pac.Point[]): number[][]

---A text grid, in which (1,1) is the top left. Its methods take a point, or x and y.
---@class pac.Grid
---@field name string
---@field width integer
---@field height integer
---@field at fun(self: pac.Grid, at: pac.Point|integer, y?: integer): string? The cell's character.
---@field find fun(self: pac.Grid, characters: string): pac.Point? The first cell with one of the characters.
---@field findAll fun(self: pac.Grid, characters: string): pac.Point[]
---@field isWall fun(self: pac.Grid, at: pac.Point|integer, y?: integer): boolean
---@field neighbours fun(self: pac.Grid, ...: pac.Point|integer): pac.Neighbour[] After the point, 4 or 8.
---@field neighbors fun(self: pac.Grid, ...: pac.Point|integer): pac.Neighbour[]
---@field distance fun(self: pac.Grid, ...: pac.Point|integer): number Steps between two cells, or math.huge.

---@class pac.Neighbour
---@field x integer
---@field y integer
---@field action "North"|"South"|"East"|"West"|"NorthEast"|"NorthWest"|"SouthEast"|"SouthWest"

---A weighted graph, whose nodes are strings.
---@class pac.Graph
---@field name string
---@field starts string[]
---@field goals string[]
---@field successors fun(self: pac.Graph, node: string): pac.Step[]
---@field predecessors fun(self: pac.Graph, node: string): pac.Step[]
---@field estimate fun(self: pac.Graph, node: string): number The file's h: value, or 0.
---@field position fun(self: pac.Graph, node: string): number?, number? Where its at: line puts it.
---@field has fun(self: pac.Graph, node: string): boolean
---@field nodes fun(self: pac.Graph): string[]

---@class pac.GraphOptions
---@field undirected? boolean Each edge goes both ways.
---@field from? string The column of the node that an edge leaves.
---@field to? string The column of the node that it enters.
---@field cost? string The column of its cost, or "none" for a cost of 1.

---A Sokoban level, in which (0,0) is the top left.
---@class pac.Level
---@field line integer Where it begins in the file.
---@field width integer
---@field height integer
---@field rows string[]
---@field player pac.Point
---@field boxes pac.Point[]
---@field targets pac.Point[]

---@class pac.Problem
---@field getStartState fun(self: pac.Problem): pac.State
---@field isGoalState fun(self: pac.Problem, state: pac.State): boolean
---@field getSuccessors fun(self: pac.Problem, state: pac.State): pac.Step[]
---@field getCostOfActions fun(self: pac.Problem, actions: any[]): number math.huge for an illegal plan.
---@field layout pac.Layout|pac.Grid|nil
---@field heuristicInfo table For the heuristic's own use.

---A problem for pac.costs. Each callback that is left out is the script's own.
---@class pac.Exploration
---@field start? pac.State
---@field getStartState? fun(): pac.State
---@field getStartStates? fun(): pac.State[]
---@field isGoalState? fun(state: pac.State): boolean
---@field getSuccessors? fun(state: pac.State): pac.Step[]
---@field getGoalStates? fun(): pac.State[]
---@field getPredecessors? fun(state: pac.State): pac.Step[]
---@field maxNodes? integer
---@field maxCost? number

---A search. No heuristic is used unless one is named.
---@class pac.Search: pac.Exploration
---@field algo? pac.Algorithm
---@field heuristic? pac.Heuristic|string
---@field ties? "fifo"|"deep"
---@field weight? number
---@field width? integer
---@field best? integer
---@field all? boolean
---@field objective? "min"|"max"
---@field getStateKey? fun(state: pac.State): pac.State
---@field getDominance? fun(state: pac.State): pac.State, ...: number

---@class pac.Result
---@field status "solved"|"unsolvable"|"limit"
---@field guarantee string? What is promised of the plan, as in the JSON of a run.
---@field assumes string[] What must be sound for the guarantee to hold, or for there to be no plan.
---@field lowerBound number? No plan costs less: with the guarantee "bounded", or after a limit.
---@field upperBound number? With rewards, no plan gains more.
---@field cost number?
---@field actions any[]?
---@field states pac.State[]?
---@field closest pac.State?
---@field closestActions any[]?
---@field limit string?
---@field plans any[][]?
---@field planCosts number[]?
---@field planCount number?
---@field onBestPlans pac.State[]?
---@field expanded integer
---@field generated integer

---@class pac.Costs
---@field count integer
---@field complete boolean
---@field get fun(self: pac.Costs, state: pac.State): number?
---@field path fun(self: pac.Costs, state: pac.State): any[]?, pac.State[]?
---@field ways fun(self: pac.Costs, state: pac.State): number
---@field all fun(self: pac.Costs): fun(): pac.State, number

---@class pac.Relaxation
---@field simplify fun(state: pac.State): pac.State A simpler state. It is applied to the start, and after each step.
---@field getSuccessors? fun(state: pac.State): table[] For simplified states; by default the script's own.
---@field isGoalState? fun(state: pac.State): boolean For simplified states; by default the script's own.
---@field cost? fun(from: pac.State, to: pac.State, cost: number): number The part of a step's cost to count.
---@field maxNodes? integer The most states to expand, 100,000 by default. Past it, estimates are weaker bounds.

---@class pac.Abstraction
---@field getGoalStates fun(): pac.State[]
---@field getPredecessors fun(state: pac.State): pac.Step[]

---@class pac
---@field layout fun(default?: string): pac.Layout The -l layout, else this one.
---@field lines fun(file: string): string[] A text file's lines, however it was saved.
---@field graph fun(file: string, options?: pac.GraphOptions|boolean): pac.Graph An edge list, CSV, TSV or DIMACS.
---@field equal fun(a: pac.State, b: pac.State): boolean Equality by value.
---@field key fun(state: pac.State): string The same string for equal states, to index a table by.
---@field format fun(value: any): string Any value, spelled in Lua.
---@field set fun(members?: integer[]): pac.Set
---@field range fun(n: integer): pac.Set The set of 1 to n.
---@field mst fun(distances: number[][], members?: pac.Set|integer[]): number A minimum spanning tree's weight.
---@field matching fun(costs: number[][], rows?: pac.Set|integer[], columns?: pac.Set|integer[]): number Least total.
---@field solve fun(search: pac.Search|pac.Problem, options?: pac.Search): pac.Result Search from inside a script.
---@field costs fun(problem: pac.Exploration|pac.Problem, options?: pac.Exploration): pac.Costs To every state.
---@field patternDatabase fun(abstraction: pac.Abstraction): (fun(state: pac.State): number) Its exact costs to a goal.
---@field relaxed fun(relaxation: pac.Relaxation): (fun(state: pac.State): number) A simpler problem's cost to a goal.
pac = {}

---A copy of a list with its items in a fixed order, so that lists of the same items are equal. It is for getStateKey.
---@param list any[]
---@param positions? integer[] Sort only the items at these positions.
---@return any[]
function pac.sorted(list, positions) end

---A lower bound on the cost of a walk that visits every point.
---@param distances number[][]
---@param points? pac.Set|integer[] The indexes to visit; nil for all.
---@param from? integer|number[] An index, or the distances from the start to every index; nil for anywhere.
---@param to? integer|number[] An index, or the distances from every index to the end; nil for anywhere.
---@return number
function pac.tour(distances, points, from, to) end

---The value of --set name=value, typed like its default.
---@generic T
---@param name string
---@param default? T
---@param choices? T[]
---@return T
function pac.param(name, default, choices) end

---A rectangle of characters, from a file or from text of several lines.
---@param file string
---@param options? { wall: string } The characters that are walls; "#" by default.
---@return pac.Grid
function pac.grid(file, options) end

---The Sokoban levels in a file or, with a number, that level alone.
---@param file string
---@return pac.Level[]
---@overload fun(file: string, number: integer): pac.Level
function pac.levels(file) end

---A deep copy, which is safe to change.
---@generic T
---@param state T
---@return T
function pac.copy(state) end

---The same function, remembering its result for arguments that are equal in value.
---@generic F: function
---@param compute F
---@return F
function pac.memoize(compute) end

---An empty stack: last in, first out. It has push(item), pop() and isEmpty().
---@return pac.Container
function pac.stack() end

---An empty queue: first in, first out. It has push(item), pop() and isEmpty().
---@return pac.Container
function pac.queue() end

---An empty priority queue: the lowest priority first, and ties first in, first out.
---It has push(item, priority), pop(), isEmpty() and update(item, priority).
---update matches items as == does, so a table matches only itself.
---@return pac.PriorityQueue
function pac.priorityQueue() end

---@type fun(): pac.State
getStartState = nil
---@type fun(state: pac.State): boolean
isGoalState = nil
---@type fun(state: pac.State): pac.Step[]
getSuccessors = nil
---@type pac.Heuristic
heuristic = nil
---@type fun(): pac.State[]
getStartStates = nil
---@type fun(): pac.State[]
getGoalStates = nil
---@type fun(state: pac.State): pac.Step[]
getPredecessors = nil
---@type fun(state: pac.State): string
formatState = nil
---Where to draw a state: a cell of the maze or, with no maze, any point.
---@type fun(state: pac.State): number?, number?
getPosition = nil
---What else to draw for a state. A mark's kind is "dot" (the default), "box", "goal", or any other word,
---which is drawn as its first letter.
---@type fun(state: pac.State): { x: number, y: number, kind: string? }[]
getMarks = nil
---@type fun(problem: pac.Problem): any[]?
getPlan = nil
---States with equal keys are searched once.
---@type fun(state: pac.State): pac.State
getStateKey = nil
---A key, then resources: a state is dropped for one of the same key, no dearer, with no less of each.
---@type fun(state: pac.State): pac.State, ...: number
getDominance = nil
---For check --fuzz: a table of parameters, and perhaps a layout as text. pick(low, high) draws a whole number.
---@type fun(pick: fun(low: integer, high: integer): integer): table<string, any>
randomInstance = nil
---@type { algo: pac.Algorithm?, heuristic: string?, ties: "fifo"|"deep"?, threads: boolean?, objective: "min"|"max"? }
defaults = nil

---Scripts are Lua 5.1, whichever version the editor assumes.
unpack = table.unpack
