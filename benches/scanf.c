// The baseline for `queen`: the same job with scanf and printf, and no checks on the input.
#include <stdio.h>

#include "../problems/3001-minimum-moves-to-capture-the-queen/solutions/solution.c"

int main(void) {
    int a, b, c, d, e, f;
    while (scanf("%d %d %d %d %d %d", &a, &b, &c, &d, &e, &f) == 6) {
        printf("%d\n", minMovesToCaptureTheQueen(a, b, c, d, e, f));
    }
    return 0;
}
