# Another method than kbest.lua: best-first search over loopless paths. Prints the ten best costs.
import heapq

roads = {}
for line in open("in/roads.txt"):
    numbers = list(map(int, line.split()[1:]))
    if len(numbers) > 1:
        for i in 0, 1:
            roads.setdefault(numbers[i], []).append((numbers[1 - i], numbers[2]))
to_goal = {}
queue = [(0, 4900)]
while queue:
    cost, at = heapq.heappop(queue)
    if at not in to_goal:
        to_goal[at] = cost
        for to, time in roads[at]:
            heapq.heappush(queue, (cost + time, to))
queue = [(to_goal[1], 0, (1,))]
costs = []
while len(costs) < 10:
    f, cost, path = heapq.heappop(queue)
    if path[-1] == 4900:
        costs.append(cost)
        continue
    for to, time in roads[path[-1]]:
        if to not in path:
            heapq.heappush(queue, (cost + time + to_goal[to], cost + time, path + (to,)))
print(*costs)
