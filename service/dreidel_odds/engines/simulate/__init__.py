"""Many games played out, reproducibly from a seed."""
