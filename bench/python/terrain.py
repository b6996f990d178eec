"""workloads/terrain.lua in Python."""

from collections.abc import Iterator

N = 700
START = 0


def costs(seed: int) -> Iterator[int]:
    for _ in range(N * N):
        seed = seed * 16807 % 2147483647
        yield 1 + seed % 9


COST = list(costs(7))


def is_goal(cell: int) -> bool:
    return cell == N * N - 1


def successors(cell: int) -> Iterator[tuple[int, str, int]]:
    row, column = divmod(cell, N)
    if row > 0:
        yield cell - N, "North", COST[cell - N]
    if row < N - 1:
        yield cell + N, "South", COST[cell + N]
    if column < N - 1:
        yield cell + 1, "East", COST[cell + 1]
    if column > 0:
        yield cell - 1, "West", COST[cell - 1]


def heuristic(cell: int) -> int:
    return 2 * (N - 1) - cell % N - cell // N
