// Calls call.c on each position. Serves C and C++.
#include <stdio.h>
#include <stdlib.h>

#ifdef __cplusplus
extern "C" {
#endif
int queen_kit_call(int *position);
void queen_kit_unbuffer(void);
#ifdef __cplusplus
}
#endif

// If the user has a main, this runs before it and after their globals are set up, and never returns.
#ifdef QUEEN_USER_HAS_MAIN
__attribute__((constructor)) static void run(void) {
#else
int main(void) {
#endif
    FILE *positions = fopen("../positions", "rb"), *answers = fopen("../answers", "wb");
    if (!positions || !answers || fputs("\n", answers) < 0 || fflush(answers) != 0) _Exit(1);
    if (getenv("QUEEN_TRACE_SECONDS")) queen_kit_unbuffer();
    unsigned char p[6];
    while (fread(p, sizeof p, 1, positions) == 1) {
        int position[6] = {p[0], p[1], p[2], p[3], p[4], p[5]};
        fprintf(answers, "%d\n", queen_kit_call(position));
        if (fflush(answers) != 0) _Exit(1);
    }
    _Exit(0);
}
