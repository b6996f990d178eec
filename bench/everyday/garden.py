# Breadth-first search. Prints the plots that exactly 327 steps can reach.
grid = open("in/garden.txt").read().split()
steps = {(65, 65): 0}
queue = [(65, 65)]
for x, y in queue:
    if steps[x, y] < 327:
        for cell in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            if cell not in steps and grid[cell[1] % 131][cell[0] % 131] != "#":
                steps[cell] = steps[x, y] + 1
                queue.append(cell)
print(sum(v % 2 for v in steps.values()))
