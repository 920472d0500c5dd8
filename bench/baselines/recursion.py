"""The memoised recursion that pupils write for tasks 19-21: recursion.py THRESHOLD [FIRST_HEAP].

One heap has the moves +1, +4 and *3. With a first heap there are two, and the moves are +1 and *2.
"""
import sys
from functools import lru_cache

GOAL = int(sys.argv[1])


@lru_cache(None)
def one_heap(s: int, plies: int) -> bool:
    if s >= GOAL:
        return plies % 2 == 0
    if plies == 0:
        return False
    after = [one_heap(s + 1, plies - 1), one_heap(s + 4, plies - 1), one_heap(s * 3, plies - 1)]
    return any(after) if plies % 2 else all(after)


@lru_cache(None)
def two_heaps(a: int, b: int, plies: int) -> bool:
    if a + b >= GOAL:
        return plies % 2 == 0
    if plies == 0:
        return False
    after = [two_heaps(a + 1, b, plies - 1), two_heaps(a * 2, b, plies - 1),
             two_heaps(a, b + 1, plies - 1), two_heaps(a, b * 2, plies - 1)]
    return any(after) if plies % 2 else all(after)


if len(sys.argv) > 2:
    first = int(sys.argv[2])
    for limit in 2, 3, 4:
        print([s for s in range(1, GOAL - first)
               if two_heaps(first, s, limit) and not two_heaps(first, s, limit - 2)])
else:
    for limit in 2, 3, 4:
        print([s for s in range(1, GOAL) if one_heap(s, limit) and not one_heap(s, limit - 2)])
