# Dijkstra's algorithm over (robots, keys held). Usage: keys.py ROBOTS, which is 1 or 4.
import heapq
import sys

grid = {(x, y): c for y, r in enumerate(open("in/keys.txt").read().split()) for x, c in enumerate(r) if c != "#"}
spots = {c: p for p, c in grid.items() if c.islower()}
start = ("1",)
spots["1"] = (40, 40)
if sys.argv[1] == "4":
    for p in (40, 40), (39, 40), (41, 40), (40, 39), (40, 41):
        del grid[p]
    start = tuple("1234")
    spots.update(zip(start, [(39, 39), (41, 39), (39, 41), (41, 41)]))
edges = {}
for key, p in spots.items():
    queue = [(p, 0, 0)]
    seen = {p}
    edges[key] = []
    for (x, y), steps, needs in queue:
        c = grid[x, y]
        if c.islower() and steps:
            edges[key].append((c, 1 << ord(c) - 97, steps, needs))
        if c.isalpha() and steps:
            needs |= 1 << ord(c.lower()) - 97
        for cell in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            if cell in grid and cell not in seen:
                seen.add(cell)
                queue.append((cell, steps + 1, needs))
queue = [(0, start, 0)]
seen = set()
while queue:
    c, at, have = heapq.heappop(queue)
    if have == 2**26 - 1:
        print(c, len(seen))
        break
    if (at, have) in seen:
        continue
    seen.add((at, have))
    for i, a in enumerate(at):
        for key, bit, steps, needs in edges[a]:
            if not have & bit and not needs & ~have:
                heapq.heappush(queue, (c + steps, at[:i] + (key,) + at[i + 1 :], have | bit))
