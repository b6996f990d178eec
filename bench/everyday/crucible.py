# A*. Usage: crucible.py MIN MAX. Prints the cost.
import heapq
import sys

grid = open("in/crucible.txt").read().split()
lo, hi = map(int, sys.argv[1:3])
size = len(grid)
queue = [(0, 0, 0, 0, 1, 0, 0), (0, 0, 0, 0, 0, 1, 0)]
seen = set()
while queue:
    _, cost, x, y, dx, dy, run = heapq.heappop(queue)
    if x == y == size - 1 and run >= lo:
        print(cost)
        break
    if (x, y, dx, dy, run) in seen:
        continue
    seen.add((x, y, dx, dy, run))
    for a, b in (1, 0), (0, 1), (-1, 0), (0, -1):
        same = (a, b) == (dx, dy)
        if (run < hi if same else run >= lo and (a, b) != (-dx, -dy)) and 0 <= x + a < size and 0 <= y + b < size:
            new_cost = cost + int(grid[y + b][x + a])
            heapq.heappush(
                queue, (new_cost + 2 * size - x - a - y - b, new_cost, x + a, y + b, a, b, run + 1 if same else 1)
            )
