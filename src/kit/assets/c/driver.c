// Calls call.c on each position. Serves C and C++.
#include <stdint.h>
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

// What an unset local holds at this position, alone or among the others. Half of the positions get
// a small number, as a flag or a piece's code would be, and the others one byte four times.
static uint32_t word_for(const unsigned char *position) {
    uint32_t hash = 0;
    for (int at = 0; at < 6; at++) {
        hash = (hash + position[at]) * 0x9E3779B1u;
        hash ^= hash >> 15;
    }

    if (hash >> 31) return (hash & 15) - 2;
    return (hash & 255) * 0x01010101u;
}

// Fills the 8 KiB where the next call will have its locals. A sanitizer would leave gaps in them.
__attribute__((noinline, no_sanitize("address", "undefined"))) static void fill_stack(uint32_t word) {
    uint32_t words[2048];
    for (int at = 0; at < 2048; at++) words[at] = word;
    __asm__ volatile("" : : "r"(words) : "memory"); // Or the optimiser would drop the loop.
}

// If the user has a main, this runs before it and after their globals are set up, and never returns.
#ifdef QUEEN_USER_HAS_MAIN
__attribute__((constructor)) static void run(void) {
#else
int main(void) {
#endif
    FILE *positions = fopen("../positions", "rb");
    FILE *answers = fopen("../answers", "wb");
    if (!positions || !answers || fputs("\n", answers) < 0 || fflush(answers) != 0) _Exit(1);

    if (getenv("QUEEN_TRACE_SECONDS")) queen_kit_unbuffer();
    const char *chosen_word = getenv("QUEEN_FILL");

    unsigned char p[6];
    while (fread(p, sizeof p, 1, positions) == 1) {
        int position[6] = {p[0], p[1], p[2], p[3], p[4], p[5]};
        fill_stack(chosen_word ? (uint32_t)atoi(chosen_word) : word_for(p));
        int answer = queen_kit_call(position);

        fprintf(answers, "%d\n", answer);
        if (fflush(answers) != 0) _Exit(1);
    }
    _Exit(0);
}
