# Another method than fuel.lua: it drops dominated states. Usage: fuel.py TANK.
import heapq
import sys

TANK = int(sys.argv[1])
roads = {}
pumps = set()
for line in open("in/roads.txt"):
    numbers = list(map(int, line.split()[1:]))
    if len(numbers) == 1:
        pumps.add(numbers[0])
    else:
        for i in 0, 1:
            roads.setdefault(numbers[i], []).append((numbers[1 - i], numbers[2], numbers[3]))
queue = [(0, -TANK, 1)]
best = {}
expanded = 0
while queue:
    cost, fuel, at = heapq.heappop(queue)
    fuel = -fuel
    if at == 4900:
        print(cost, expanded)
        break
    if best.get(at, -1) >= fuel:
        continue  # dominance: later with no more fuel
    best[at] = fuel
    expanded += 1
    for to, time, used in roads[at]:
        if used <= fuel:
            heapq.heappush(queue, (cost + time, -(TANK if to in pumps else fuel - used), to))
else:
    print("none")
