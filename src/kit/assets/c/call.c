// The user's code and one call to it, to compile after prelude.h. Serves C and C++.

// Unoptimised, the user's locals live on the stack, which driver.c fills before each call.
#ifndef QUEEN_OPTIMISED
#ifdef __clang__
#pragma clang optimize off
#else
#pragma GCC optimize("O0")
#endif
#endif

#ifdef __cplusplus
#include "queen_user.cpp"
#else
#include "queen_user.c"
#endif

// Only this follows the user's code, and it has no word that a contest macro would redefine.
QUEEN_KIT_SHARED queen_kit_int queen_kit_call(queen_kit_int *queen_kit_p) {
    queen_kit_int queen_kit_answer = QUEEN_KIT_METHOD(
        queen_kit_p[0], queen_kit_p[1], queen_kit_p[2], queen_kit_p[3], queen_kit_p[4], queen_kit_p[5]);
    return queen_kit_answer;
}
