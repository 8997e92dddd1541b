// The user's code and one call to it, to compile after prelude.h. Serves C and C++.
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
