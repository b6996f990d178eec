"""workloads/food.lua in Python."""

from collections.abc import Iterator

Point = tuple[int, int]
State = tuple[Point, frozenset[Point]]

ROWS = (
    "%%%%%%%%%%%%%%%%%%%%%",
    "%.   %   .   %     .%",
    "% %% % %%%%% % %%%% %",
    "%  .     P     .    %",
    "% %%%% %% %% %%% %% %",
    "%.   %  . %  .     .%",
    "%%%% % %%%% %%%%% %%%",
    "%.      .      .    %",
    "%%%%%%%%%%%%%%%%%%%%%",
)
MOVES = (("North", 0, -1), ("South", 0, 1), ("East", 1, 0), ("West", -1, 0))


def cells(letters: str) -> frozenset[Point]:
    return frozenset((x, y) for y, row in enumerate(ROWS) for x, letter in enumerate(row) if letter in letters)


OPEN = cells(" .P")
START = (min(cells("P")), cells("."))


def is_goal(state: State) -> bool:
    return not state[1]


def successors(state: State) -> Iterator[tuple[State, str, int]]:
    (x, y), food = state
    for action, dx, dy in MOVES:
        if (to := (x + dx, y + dy)) in OPEN:
            yield (to, food - {to} if to in food else food), action, 1


def heuristic(state: State) -> int:
    return 0
