// LeetCode's headers, the user's code, and one call to it. Serves C and C++.
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#ifdef __cplusplus
#include "queen_headers.hpp"
using namespace std;
#define QUEEN_METHOD Solution().minMovesToCaptureTheQueen
#define QUEEN_SHARED extern "C"
#else
#if __has_include(<uthash.h>)
#include <uthash.h>
#endif
#define QUEEN_METHOD minMovesToCaptureTheQueen
#define QUEEN_SHARED
#endif

typedef int queen_int;

// So that a crash loses none of what was printed before it.
QUEEN_SHARED void queen_unbuffer(void) {
    setvbuf(stdout, NULL, _IONBF, 0);
#ifdef __cplusplus
    cout << unitbuf;
#endif
}

#ifdef __cplusplus
#include "queen_user.cpp"
#else
#include "queen_user.c"
#endif

// Only this follows the user's code, and it has no word that a contest macro would redefine.
QUEEN_SHARED queen_int queen_call(queen_int *queen_p) {
    queen_int queen_answer =
        QUEEN_METHOD(queen_p[0], queen_p[1], queen_p[2], queen_p[3], queen_p[4], queen_p[5]);
    return queen_answer;
}
