"""workloads/robots.lua in Python."""

from collections.abc import Iterator
from typing import NamedTuple


class Point(NamedTuple):
    x: int
    y: int

    def plus(self, other: "Point") -> "Point":
        return Point(self.x + other.x, self.y + other.y)

    def distance_to(self, other: "Point") -> int:
        return abs(self.x - other.x) + abs(self.y - other.y)

    def is_free(self) -> bool:
        return 1 <= self.x <= 8 and 1 <= self.y <= 8 and (self.x % 3 != 0 or self.y % 2 == 1)


class Fleet(NamedTuple):
    robots: tuple[Point, ...]

    def moved(self, index: int, to: Point) -> "Fleet":
        return Fleet((*self.robots[:index], to, *self.robots[index + 1 :]))


MOVES = {"North": Point(0, 1), "South": Point(0, -1), "East": Point(1, 0), "West": Point(-1, 0)}
HOME = Fleet((Point(8, 8), Point(1, 8), Point(1, 1)))
START = Fleet((Point(1, 1), Point(8, 1), Point(8, 7)))


def is_goal(fleet: Fleet) -> bool:
    return fleet == HOME


def successors(fleet: Fleet) -> Iterator[tuple[Fleet, str, int]]:
    for i, robot in enumerate(fleet.robots):
        for action, move in MOVES.items():
            if (to := robot.plus(move)).is_free() and to not in fleet.robots:
                yield fleet.moved(i, to), action, 1


def heuristic(fleet: Fleet) -> int:
    return sum(robot.distance_to(home) for robot, home in zip(fleet.robots, HOME.robots))
