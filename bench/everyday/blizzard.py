# Another method than blizzard.lua: the set of cells that can be reached, minute by minute.
grid = [r[1:-1] for r in open("in/blizzard.txt").read().split()[1:-1]]
H, W = len(grid), len(grid[0])
START, END = (0, -1), (W - 1, H)
minute = 0
for source, target in (START, END), (END, START), (START, END):
    frontier = {source}
    while target not in frontier:
        minute += 1
        frontier = {
            (x, y)
            for x, y in {(x + i, y + j) for x, y in frontier for i, j in ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1))}
            if (x, y) in (START, END)
            or 0 <= x < W
            and 0 <= y < H
            and grid[y][(x - minute) % W] != ">"
            and grid[y][(x + minute) % W] != "<"
            and grid[(y - minute) % H][x] != "v"
            and grid[(y + minute) % H][x] != "^"
        }
print(minute)
