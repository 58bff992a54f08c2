"""A module for each question: its request, its answer, and the function between them."""
