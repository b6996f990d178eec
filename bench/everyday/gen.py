"""Writes the inputs of the scripts here into in/. The seeds are fixed, and the order of draws matters."""

import random
import string
from pathlib import Path

FOLDER = Path(__file__).parent / "in"
DIRECTIONS = [(1, 0), (0, 1), (-1, 0), (0, -1)]
EAST_AND_SOUTH = DIRECTIONS[:2]


def solid(size):
    return [["#"] * size for _ in range(size)]


def carve(grid, rng, left, top, right, bottom, start):
    """Digs a maze without loops, depth first."""
    stack = [start]
    grid[start[1]][start[0]] = "."
    while stack:
        x, y = stack[-1]
        ways = [
            (dx, dy)
            for dx, dy in DIRECTIONS
            if left <= x + 2 * dx <= right and top <= y + 2 * dy <= bottom and grid[y + 2 * dy][x + 2 * dx] == "#"
        ]
        if not ways:
            stack.pop()
            continue
        dx, dy = rng.choice(ways)
        grid[y + dy][x + dx] = grid[y + 2 * dy][x + 2 * dx] = "."
        stack.append((x + 2 * dx, y + 2 * dy))


def crucible(rng):
    def heat(x, y):
        from_centre = ((x - 70) ** 2 + (y - 70) ** 2) ** 0.5
        return max(1, min(9, round(8 - 6 * from_centre / 99 + rng.uniform(-2.5, 2.5))))

    return [[str(heat(x, y)) for x in range(141)] for y in range(141)]


def keys(rng):
    grid = solid(81)
    carve(grid, rng, 1, 1, 39, 39, (39, 39))
    carve(grid, rng, 41, 1, 79, 39, (41, 39))
    carve(grid, rng, 1, 41, 39, 79, (39, 41))
    carve(grid, rng, 41, 41, 79, 79, (41, 41))
    for y in (39, 40, 41):
        grid[y][39:42] = "..."

    parent = {(40, 40): None}
    cells = [(40, 40)]
    for x, y in cells:
        for dx, dy in DIRECTIONS:
            cell = (x + dx, y + dy)
            if grid[y + dy][x + dx] != "#" and cell not in parent:
                parent[cell] = (x, y)
                cells.append(cell)

    def paths_to(ends):
        for cell in ends:
            while cell:
                yield cell
                cell = parent[cell]

    far = [(x, y) for x, y in cells if abs(x - 40) + abs(y - 40) > 4]
    spots = rng.sample(far, 26)
    letters = list(string.ascii_lowercase)
    rng.shuffle(letters)
    for (x, y), letter in zip(spots, letters):
        grid[y][x] = letter

    # A door bars a later key if it can, and never its own or an earlier one.
    for i, letter in enumerate(letters):
        needed = set(paths_to(spots[: i + 1]))
        free = [(x, y) for x, y in far if (x, y) not in needed and grid[y][x] == "."]
        barring = [cell for cell in paths_to(spots[i + 1 :]) if cell in free]
        x, y = rng.choice(barring or free)
        grid[y][x] = letter.upper()
    grid[40][40] = "@"
    return grid


def blizzard(rng):
    width, height = 120, 25

    def cell(x):
        if rng.random() < 0.1:
            return "."
        return rng.choice("<>" if x in (0, width - 1) else "<>^v")

    valley = ["#" + "".join(cell(x) for x in range(width)) + "#" for _ in range(height)]
    return ["#." + "#" * width, *valley, "#" * width + ".#"]


def reindeer(rng):
    grid = solid(141)
    carve(grid, rng, 1, 1, 139, 139, (1, 139))
    for _ in range(1100):
        x, y = rng.randrange(1, 140), rng.randrange(1, 140)
        if (x + y) % 2:
            grid[y][x] = "."
    grid[139][1] = "S"
    grid[1][139] = "E"
    return grid


def valves(rng):
    names = ["AA"] + rng.sample([a + b for a in "BCDEFGHIJK" for b in "LMNOPQRSTU"], 59)
    tunnels = {name: set() for name in names}
    hubs, spare = names[:16], names[16:]

    def link(first, last, between):
        chain = [first] + [spare.pop() for _ in range(min(between, len(spare)))] + [last]
        for a, b in zip(chain, chain[1:]):
            tunnels[a].add(b)
            tunnels[b].add(a)

    for i in range(1, 16):
        link(hubs[i], rng.choice(hubs[max(0, i - 5) : i]), rng.choice((1, 2)))
    while spare:
        link(*rng.sample(hubs, 2), 2)
    for name in names:
        rate = rng.randint(3, 25) if name in hubs[1:] else 0
        yield f"Valve {name} has flow rate={rate}; tunnels lead to valves {', '.join(sorted(tunnels[name]))}"


def junctions(rng):
    """A 6 by 6 grid, less two corners."""

    def exists(x, y):
        return 0 <= x < 6 and 0 <= y < 6 and (x, y) not in ((5, 0), (0, 5))

    edges = [
        (x + 6 * y + 1, x + dx + 6 * (y + dy) + 1)
        for y in range(6)
        for x in range(6)
        for dx, dy in EAST_AND_SOUTH
        if exists(x, y) and exists(x + dx, y + dy)
    ]
    return [f"{a} {b} {rng.randint(40, 400)}" for a, b in edges + [(5, 12), (25, 32)]]


def roads(rng):
    size = 70
    for y in range(size):
        for x in range(size):
            for dx, dy in EAST_AND_SOUTH:
                if x + dx < size and y + dy < size and rng.random() < 0.9:
                    here = y * size + x + 1
                    yield f"road {here} {here + dy * size + dx} {rng.randint(5, 60)} {rng.randint(1, 9)}"
    for town in rng.sample(range(1, size * size + 1), 120):
        yield f"pump {town}"


def garden(rng):
    grid = [["#" if rng.random() < 0.13 and x != 65 and y != 65 else "." for x in range(131)] for y in range(131)]
    grid[65][65] = "S"
    return grid


SEEDS = {crucible: 1, keys: 2, blizzard: 3, reindeer: 4, valves: 5, junctions: 6, roads: 8, garden: 9}

FOLDER.mkdir(exist_ok=True)
for make, seed in SEEDS.items():
    rows = make(random.Random(seed))
    (FOLDER / f"{make.__name__}.txt").write_text("".join("".join(row) + "\n" for row in rows))
