"""Two ways to work out the odds, and the budget that chooses between them."""
