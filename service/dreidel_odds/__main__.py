"""`python -m dreidel_odds` is the command, for when its script is not on the path."""

from dreidel_odds.cli import main

if __name__ == "__main__":
    main()
