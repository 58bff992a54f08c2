"""The game as a Markov chain, solved with a proven bound on the error."""
