"""The yardstick: α, β, PO, IIH and CI written out for every profile of weak orders, in CaDiCaL.

Usage: textbook.py N M. This is how such theorems are usually checked, and it is not tuned.
"""

import sys
from collections.abc import Iterator
from itertools import combinations, count, permutations, product

from pysat.solvers import Cadical195


def encoding(n: int, m: int) -> Iterator[list[int]]:
    orders = [x for x in product(range(m), repeat=m) if set(x) == set(range(max(x) + 1))]
    menus = [x for size in range(1, m + 1) for x in combinations(range(m), size)]
    within = [(small, large) for small, large in permutations(menus, 2) if set(small) < set(large)]
    variables, seen = count(1), {}
    overrules: list[list[int]] = [[] for _ in range(n)]
    for profile in product(orders, repeat=n):
        chosen = {menu: {h: next(variables) for h in menu} for menu in menus}
        yield from (list(each.values()) for each in chosen.values())
        for small, large in within:
            part, whole = chosen[small], chosen[large]
            yield from ([-whole[h], part[h]] for h in small)
            yield from (
                [-part[f], -part[g], -whole[g], whole[f]] for f, g in permutations(small, 2)
            )
        for pair in combinations(range(m), 2):
            f, g = pair
            signs = tuple((row[f] < row[g]) - (row[g] < row[f]) for row in profile)
            here, first = chosen[pair], seen.setdefault((pair, signs), chosen[pair])
            for h in pair if first is not here else ():
                yield from ([-here[h], first[h]], [here[h], -first[h]])
            for loser, sign in ((g, 1), (f, -1)):
                supporters = [i for i in range(n) if signs[i] == sign]
                if len(supporters) == n:
                    yield [-here[loser]]
                for i in supporters:
                    overrules[i].append(here[loser])
    yield from overrules


if __name__ == "__main__":
    with Cadical195(bootstrap_with=encoding(*map(int, sys.argv[1:]))) as solver:
        print("possible" if solver.solve() else "impossible")
