"""A luck answer's estimates, under the names that right answers have."""


def figures_of(luck):
    return {
        "face_gain": [face.mean_gain for face in luck.faces],
        "mean_pot": luck.pot.mean,
        "peak_pot": luck.pot.peak,
        "final_pieces": [seat.final_pieces for seat in luck.seats],
        "empty_handed_chance": [seat.empty_handed_chance for seat in luck.seats],
        "out_chance": [seat.out_chance for seat in luck.seats],
        "final_pieces_by_rank": [rank.final_pieces for rank in luck.ranks],
        "someone_empty_handed_chance": luck.someone_empty_handed_chance,
        "tie_chance": luck.tie_chance,
        "waiting_spins": luck.waiting and luck.waiting.spins.mean,
        "first_out_wait_minutes": luck.first_out_wait_minutes,
        "comeback_chance": luck.comeback_chance,
        "leader_win_chance": luck.leader_win_chance,
        "first_out_by_shin_chance": luck.first_out_by_shin_chance,
    }


def flat(figures):
    """By name and index."""
    return {
        (name, index): figure
        for name, each in figures.items()
        for index, figure in enumerate(each if isinstance(each, list) else [each])
    }
