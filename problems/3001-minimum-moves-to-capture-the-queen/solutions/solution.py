class Solution:
    def minMovesToCaptureTheQueen(
        self, a: int, b: int, c: int, d: int, e: int, f: int
    ) -> int:
        if (a == e or b == f) and not is_between(c, d, a, b, e, f):
            return 1  # The rook captures.
        if abs(c - e) == abs(d - f) and not is_between(a, b, c, d, e, f):
            return 1  # The bishop captures.
        return 2


def is_between(r: int, c: int, r1: int, c1: int, r2: int, c2: int) -> bool:
    """Whether, seen from (r, c), the two ends lie in exactly opposite directions."""
    on_one_line = (r1 - r) * (c2 - c) == (c1 - c) * (r2 - r)
    return on_one_line and (r1 - r) * (r2 - r) + (c1 - c) * (c2 - c) < 0
