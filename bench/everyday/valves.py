# Depth-first search. Prints the most pressure that can be released.
import re

tunnels = {}
rate = {}
for line in open("in/valves.txt"):
    name, *others = re.findall("[A-Z]{2}", line)
    tunnels[name] = others
    rate[name] = int(re.search(r"\d+", line)[0])


def bfs(start):
    steps = {start: 0}
    queue = [start]
    for u in queue:
        for v in tunnels[u]:
            if v not in steps:
                steps[v] = steps[u] + 1
                queue.append(v)
    return steps


distance = {name: bfs(name) for name in tunnels}
USEFUL = [name for name in tunnels if rate[name]]


def released(at, left, opened):
    return max(
        [0]
        + [
            rate[v] * remaining + released(v, remaining, opened | 1 << i)
            for i, v in enumerate(USEFUL)
            if not opened >> i & 1 and (remaining := left - distance[at][v] - 1) > 0
        ]
    )


print(released("AA", 30, 0))
