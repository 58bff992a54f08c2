/* The classic game as anyone would first write it. Usage: obvious_loop PLAYERS PIECES GAMES
 * Prints the spins played and the seconds that they took. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { NUN, GIMEL, HEY, SHIN, OUT = -1 };

static uint64_t state = 0x9E3779B97F4A7C15u;

/* Marsaglia's xorshift: far cheaper than rand(), so that the comparison is of the loops. */
static int throw_face(void) {
    state ^= state << 13;
    state ^= state >> 7;
    state ^= state << 17;
    return state >> 62;
}

static long play(int players, int pieces) {
    int stacks[64], pot = players, in = players, seat = 0;
    long spins = 0;
    for (int s = 0; s < players; s++) stacks[s] = pieces - 1;
    while (in > 1) {
        spins++;
        switch (throw_face()) {
        case GIMEL: stacks[seat] += pot; pot = 0; break;
        case HEY: stacks[seat] += (pot + 1) / 2; pot /= 2; break;
        case SHIN: if (--stacks[seat] == OUT) in--; else pot++; break;
        }
        if (pot == 0)
            for (int s = 0; s < players; s++)
                if (stacks[s] != OUT) {
                    if (--stacks[s] == OUT) in--; else pot++;
                }
        do seat = seat + 1 == players ? 0 : seat + 1; while (stacks[seat] == OUT);
    }
    return spins;
}

int main(int argc, char **argv) {
    if (argc != 4) return 2;
    int players = atoi(argv[1]), pieces = atoi(argv[2]);
    long games = atol(argv[3]), spins = 0;
    clock_t start = clock();
    for (long game = 0; game < games; game++) spins += play(players, pieces);
    printf("%ld %f\n", spins, (double)(clock() - start) / CLOCKS_PER_SEC);
}
