// What stands above the user's code: LeetCode's headers, and the names that call.c needs.
// For C++, cpp/headers.hpp goes in front.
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
