# Dijkstra's algorithm over (hall, rooms). Prints the energy and the states seen.
import heapq
import sys

rooms = tuple((sys.argv[1] if sys.argv[1:] else "DDDC,ACBA,CBAB,DACB").split(","))
DEPTH = len(rooms[0])
KINDS = "ABCD"
GOAL = tuple(kind * DEPTH for kind in KINDS)
queue = [(0, "." * 11, rooms)]
seen = set()


def clear(hall, a, b):
    return not (hall[a + 1 : b + 1] if a < b else hall[b:a]).strip(".")


while queue:
    cost, hall, rooms = heapq.heappop(queue)
    if rooms == GOAL:
        print(cost, len(seen))
        break
    if (hall, rooms) in seen:
        continue
    seen.add((hall, rooms))
    for spot, kind in enumerate(hall):
        r = KINDS.find(kind)
        if r >= 0 and not rooms[r].strip(kind) and clear(hall, spot, 2 * r + 2):
            heapq.heappush(
                queue,
                (
                    cost + 10**r * (abs(spot - 2 * r - 2) + DEPTH - len(rooms[r])),
                    hall[:spot] + "." + hall[spot + 1 :],
                    rooms[:r] + (kind + rooms[r],) + rooms[r + 1 :],
                ),
            )
    for r, room in enumerate(rooms):
        if room.strip(KINDS[r]):
            for spot in 0, 1, 3, 5, 7, 9, 10:
                if clear(hall, 2 * r + 2, spot):
                    heapq.heappush(
                        queue,
                        (
                            cost + 10 ** KINDS.find(room[0]) * (abs(spot - 2 * r - 2) + DEPTH - len(room) + 1),
                            hall[:spot] + room[0] + hall[spot + 1 :],
                            rooms[:r] + (room[1:],) + rooms[r + 1 :],
                        ),
                    )
else:
    print("none", len(seen))
