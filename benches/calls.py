"""The baseline for `check` in Python."""

import runpy
from itertools import permutations, product

solution = runpy.run_path("solution.py")["Solution"]
positions = permutations(product(range(1, 9), repeat=2), 3)
print(
    sum(
        solution().minMovesToCaptureTheQueen(a, b, c, d, e, f)
        for (a, b), (c, d), (e, f) in positions
    )
)
