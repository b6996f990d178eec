# Depth-first search. Prints the length of the longest simple path.
edges = {}
for line in open("in/junctions.txt"):
    a, b, length = map(int, line.split())
    edges.setdefault(a, []).append((b, length))
    edges.setdefault(b, []).append((a, length))


def longest(a, visited):
    if a == 36:
        return 0
    best = -(10**9)
    for b, length in edges[a]:
        if not visited >> b & 1:
            best = max(best, length + longest(b, visited | 1 << b))
    return best


print(longest(1, 2))
