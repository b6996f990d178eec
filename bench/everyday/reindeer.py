# Dijkstra's algorithm from both ends. Prints the cost and the tiles on best paths.
import heapq

grid = open("in/reindeer.txt").read().split()
DIRECTIONS = [(1, 0), (0, 1), (-1, 0), (0, -1)]


def dijkstra(starts, sign):
    queue = [(0, state) for state in starts]
    costs = {}
    while queue:
        cost, state = heapq.heappop(queue)
        if state in costs:
            continue
        costs[state] = cost
        x, y, facing = state
        a, b = x + sign * DIRECTIONS[facing][0], y + sign * DIRECTIONS[facing][1]
        for step, successor in [(1000, (x, y, (facing + 1) % 4)), (1000, (x, y, (facing - 1) % 4))] + [
            (1, (a, b, facing))
        ] * (grid[b][a] != "#"):
            if successor not in costs:
                heapq.heappush(queue, (cost + step, successor))
    return costs


forward = dijkstra([(1, 139, 0)], 1)
b = dijkstra([(139, 1, facing) for facing in range(4)], -1)
best = b[1, 139, 0]
print(best, len({state[:2] for state in forward if forward[state] + b[state] == best}))
