// Calls call.c on each position. Serves C and C++.
#include <stdio.h>
#include <stdlib.h>

#ifdef __cplusplus
extern "C" {
#endif
int queen_call(int *position);
void queen_unbuffer(void);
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
    if (!positions || !answers) _Exit(1);
    if (getenv("QUEEN_SHOWS_PRINTS")) queen_unbuffer();
    unsigned char record[7];
    while (fread(record, sizeof record, 1, positions) == 1) {
        int position[6];
        for (int index = 0; index < 6; index++) position[index] = record[index];
        fprintf(answers, "%d\n", queen_call(position));
        if (record[6] && fflush(answers) != 0) _Exit(1);
    }
    _Exit(0);
}
