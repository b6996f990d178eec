# The planner of goap.lua, whose facts and actions it reads, with dict states. 500 calls.
import heapq
import re

source = open("goap.lua").read()
FACTS = re.findall(r'"(\w+)"', source.split("}")[0])
conditions = lambda t: {k: v == "true" for k, v in re.findall(r"(\w+) = (\w+)", t)}
ACTIONS = [
    (int(cost), conditions(needs), conditions(effects))
    for cost, needs, effects in re.findall(r'\{ "\w+", (\d+), \{(.*?)\}, \{(.*?)\} \}', source)
]
heuristic = lambda state: (0 if state["wolfDead"] else 4) + (0 if state["fed"] else 2)
total = expanded = k = 0
for i in range(1, 501):
    state = {fact: bool(i * 7919 >> j & 1) for j, fact in enumerate(FACTS)}
    queue = [(heuristic(state), 0, 0, state)]
    best = {tuple(state.values()): 0}
    while 1:
        _, _, g, state = heapq.heappop(queue)
        if not heuristic(state):
            total += g
            break
        if g > best[tuple(state.values())]:
            continue
        expanded += 1
        for cost, needs, effects in ACTIONS:
            if needs.items() <= state.items() and not effects.items() <= state.items():
                successor = {**state, **effects}
                t = tuple(successor.values())
                if g + cost < best.get(t, 1e9):
                    best[t] = g + cost
                    k += 1
                    heapq.heappush(queue, (g + cost + heuristic(successor), k, g + cost, successor))
print(total, expanded)
