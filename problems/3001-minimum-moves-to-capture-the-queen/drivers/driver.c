// Serves C and C++. The linker's --wrap=main starts here, whether or not the user has a main.
#ifdef __cplusplus
#include <bits/stdc++.h>
using namespace std;
#define QUEEN_METHOD Solution().minMovesToCaptureTheQueen
#else
#include <assert.h>
#include <ctype.h>
#include <float.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#define QUEEN_METHOD minMovesToCaptureTheQueen
#endif

static int queen_p[6];
static double queen_answer;
static void queen_solve(void);

#ifdef __cplusplus
extern "C"
#endif
int __wrap_main(void) {
    FILE *positions = fopen("positions", "rb"), *answers = fdopen(3, "w");
    setbuf(answers, NULL);
    fputs("ready\n", answers);
    unsigned char position[6];
    while (fread(position, 6, 1, positions) == 1) {
        for (int index = 0; index < 6; index++) queen_p[index] = position[index];
        queen_solve();
        fprintf(answers, "%.17g\n", queen_answer);
    }
    _Exit(0);
}

#ifdef __cplusplus
#include "queen_user.cpp"
#else
#include "queen_user.c"
#pragma GCC diagnostic error "-Wimplicit-function-declaration"
#pragma GCC diagnostic error "-Wint-conversion"
#endif

// Only this follows the user's code, and it has no word that a contest macro would redefine.
static void queen_solve(void) {
    queen_answer = QUEEN_METHOD(queen_p[0], queen_p[1], queen_p[2], queen_p[3], queen_p[4], queen_p[5]);
}
