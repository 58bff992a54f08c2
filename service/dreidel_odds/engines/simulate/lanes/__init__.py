"""The fast path: free play for sixty-four games side by side, one in each lane of a vector.

The obvious loop mispredicts a branch on most spins. Here every lane has the same number of
players and the same place to spin, so a spin is a run of selects with no branch at all. A lane
*freezes* before a spin that is not free, and that throw is handed over to the scalar rule.
"""
