// What stands above the user's code: LeetCode's headers, and the names that call.c needs.
#ifdef __cplusplus
#include <cstddef>
#ifdef _LIBCPP_VERSION
#define __gcd __gcd_of_libcxx // It refuses signed numbers, so it gives way to the one below.
#endif
// The kit puts CPP_HEADERS here.
// Contest programmers use these two from libstdc++, which LeetCode has.
#ifdef _LIBCPP_VERSION
#undef __gcd
namespace std {
template <class T> constexpr T __gcd(T a, T b) { return b == 0 ? a : std::__gcd<T>(b, a % b); }
template <class T> constexpr T __lg(T n) { return T(bit_width(make_unsigned_t<T>(n))) - 1; }
}
#endif
#endif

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
#define QUEEN_KIT_METHOD Solution().minMovesToCaptureTheQueen
#define QUEEN_KIT_SHARED extern "C"
#else
#if __has_include(<uthash.h>)
#include <uthash.h>
#endif
#define QUEEN_KIT_METHOD minMovesToCaptureTheQueen
#define QUEEN_KIT_SHARED
#endif

typedef int queen_kit_int;

// So that a crash loses none of what was printed before it. This also marks the end of the loading.
QUEEN_KIT_SHARED void queen_kit_unbuffer(void) {
    setvbuf(stdout, NULL, _IONBF, 0);
#ifdef __cplusplus
    cout << unitbuf << flush;
#endif
    fputc(0x1e, stdout);
    fputc(0x1e, stderr);
}
