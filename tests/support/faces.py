"""Seeded games to follow."""

import random

import dreidel_odds
from dreidel_odds.game.letters import FACES


def fair_faces(rules, number, seed=0, *, to_the_end=False):
    """Those of the first game, from this seed on, that lasts so long or else that ends sooner."""
    for tried in range(seed, seed + 1000):
        faces = random.Random(tried).choices(FACES, k=number)
        try:
            dreidel_odds.live(**rules, faces=faces, detail="position")
        except dreidel_odds.Problem as problem:
            end = problem.extensions["face_index"]
            if to_the_end:
                return faces[:end]
        else:
            if not to_the_end:
                return faces
    raise AssertionError(f"no game of {rules} has the length wanted")
