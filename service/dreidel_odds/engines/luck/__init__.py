"""What happens to the gelt: a simulator that takes notes on every spin.

It holds no rule. Spins are played by `game/`, or by the simulator's table of free play, and all
that is known of them comes from looking at the table before and after.
"""
