"""The machine, the process and the release that this code runs in."""
