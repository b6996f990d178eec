"""The A* that a Python user would write by hand, first in, first out on ties.

Usage: python3 peer.py WORKLOAD. Prints the cost and the number of states expanded.
"""

import heapq
import importlib
import itertools
import sys
from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

State = TypeVar("State", bound=Hashable)


def astar(
    start: State,
    is_goal: Callable[[State], bool],
    successors: Callable[[State], Iterable[tuple[State, str, int]]],
    heuristic: Callable[[State], int],
) -> tuple[int, int]:
    order = itertools.count()
    best = {start: 0}
    came_from: dict[State, tuple[State, str]] = {}
    frontier = [(heuristic(start), next(order), 0, start)]
    expanded = 0
    while frontier:
        _, _, g, state = heapq.heappop(frontier)
        if g > best[state]:
            continue
        if is_goal(state):
            return g, expanded
        expanded += 1
        for following, action, cost in successors(state):
            if following not in best or g + cost < best[following]:
                best[following], came_from[following] = g + cost, (state, action)
                heapq.heappush(frontier, (g + cost + heuristic(following), next(order), g + cost, following))
    raise SystemExit("unsolvable")


if __name__ == "__main__":
    workload = importlib.import_module(sys.argv[1])
    print(*astar(workload.START, workload.is_goal, workload.successors, workload.heuristic))
