"""workloads/fifteen.lua in Python."""

from collections.abc import Iterator

Tiles = tuple[int, ...]

N = 4
START = (14, 1, 9, 6, 4, 8, 12, 5, 7, 2, 3, 0, 10, 11, 13, 15)
GOAL = tuple(range(N * N))
MOVES = (("Up", -1, 0), ("Down", 1, 0), ("Left", 0, -1), ("Right", 0, 1))


def is_goal(tiles: Tiles) -> bool:
    return tiles == GOAL


def successors(tiles: Tiles) -> Iterator[tuple[Tiles, str, int]]:
    blank = tiles.index(0)
    row, column = divmod(blank, N)
    for action, down, across in MOVES:
        if 0 <= row + down < N and 0 <= column + across < N:
            moved, to = list(tiles), blank + down * N + across
            moved[blank], moved[to] = tiles[to], 0
            yield tuple(moved), action, 1


def heuristic(tiles: Tiles) -> int:
    return sum(abs(i // N - tile // N) + abs(i % N - tile % N) for i, tile in enumerate(tiles) if tile)
