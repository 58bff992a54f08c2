"""Finished answers, and the bounds on working out new ones."""
