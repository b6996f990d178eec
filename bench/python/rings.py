"""workloads/rings.lua in Python."""

from collections.abc import Iterator

GOAL, START = "abcdefghij", "cbeiagdhjf"


def is_goal(ring: str) -> bool:
    return ring == GOAL


def successors(ring: str) -> Iterator[tuple[str, str, int]]:
    yield ring[1:] + ring[0], "Left", 1
    yield ring[-1] + ring[:-1], "Right", 1
    yield ring[3::-1] + ring[4:], "Flip", 1


def heuristic(ring: str) -> int:
    in_order = (1, len(ring) - 1)
    breaks = sum(abs(ord(a) - ord(b)) not in in_order for a, b in zip(ring, ring[-1] + ring))
    return (breaks + 1) // 2
