# Breadth-first search. Prints the steps and the states seen.
floors = [1, 1, 1, 2, 1, 2, 3, 3, 3, 3, 1, 1, 1, 1]
state = (1, tuple(sorted(zip(floors[::2], floors[1::2]))))
steps = {state: 0}
queue = [state]
for state in queue:
    lift, items = state
    flat = [floor for pair in items for floor in pair]
    if min(flat) == 4:
        print(steps[state], len(steps))
        break
    here = [i for i, floor in enumerate(flat) if floor == lift]
    for to in lift - 1, lift + 1:
        if 1 <= to <= 4:
            for i, a in enumerate(here):
                for b in here[i:]:
                    moved = flat[:]
                    moved[a] = moved[b] = to
                    generators = moved[::2]
                    pairs = list(zip(generators, moved[1::2]))
                    if all(generator == chip or chip not in generators for generator, chip in pairs):
                        successor = (to, tuple(sorted(pairs)))
                        if successor not in steps:
                            steps[successor] = steps[state] + 1
                            queue.append(successor)
