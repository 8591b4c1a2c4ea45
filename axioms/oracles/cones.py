"""The extreme rays of a cone, by the double description method."""

from collections.abc import Iterable, Mapping
from math import gcd

Ray = tuple[int, ...]


def extreme_rays(dimension: int, cuts: Iterable[Mapping[int, int]]) -> list[Ray]:
    """Of the x ≥ 0 with c·x ≥ 0 for each cut c, which maps positions to coefficients."""
    # Each ray has a bit set for each constraint that it meets with equality.
    rays = {
        tuple(int(i == j) for j in range(dimension)): (1 << dimension) - 1 - (1 << i)
        for i in range(dimension)
    }
    bit = 1 << dimension
    for cut in cuts:
        height = {ray: sum(c * ray[i] for i, c in cut.items()) for ray in rays}
        if not (below := [ray for ray in rays if height[ray] < 0]):
            continue
        kept = {x: tight | (0 if height[x] else bit) for x, tight in rays.items() if height[x] >= 0}
        for inside in (ray for ray in rays if height[ray] > 0):
            for outside in below:
                # Two rays share an edge when no third meets all the constraints that both do.
                shared = rays[inside] & rays[outside]
                if shared.bit_count() < dimension - 2:
                    continue
                if sum(shared & tight == shared for tight in rays.values()) == 2:
                    pairs = zip(inside, outside, strict=True)
                    crossing = [height[inside] * y - height[outside] * x for x, y in pairs]
                    common = gcd(*crossing)
                    kept[tuple(x // common for x in crossing)] = shared | bit
        rays, bit = kept, bit << 1
    return list(rays)
