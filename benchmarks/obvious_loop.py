"""The classic game as anyone would first write it: obvious_loop.c, in plain Python."""

import random

NUN, GIMEL, HEY, SHIN = range(4)
OUT = -1


def play(players, pieces):
    stacks, pot, still_in, seat, spins = [pieces - 1] * players, players, players, 0, 0
    while still_in > 1:
        spins += 1
        face, payers = random.getrandbits(2), []
        if face == SHIN:
            payers = [seat]
        elif face != NUN:
            won = pot if face == GIMEL else (pot + 1) // 2
            stacks[seat] += won
            pot -= won
            if pot == 0:
                payers = [other for other in range(players) if stacks[other] != OUT]
        for payer in payers:
            stacks[payer] -= 1
            if stacks[payer] == OUT:
                still_in -= 1
            else:
                pot += 1
        seat = (seat + 1) % players
        while stacks[seat] == OUT:
            seat = (seat + 1) % players
    return spins
