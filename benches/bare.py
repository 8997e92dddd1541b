"""The baseline for `queen-kit check`: reads each position and prints its answer."""

import runpy
import sys


def main() -> None:
    solve = runpy.run_path(sys.argv[1])["Solution"]().minMovesToCaptureTheQueen
    for line in sys.stdin:
        print(solve(*map(int, line.split())))


main()
