"""The expert's play against the blocker, where there is no opponent to guess and the number of turns is known."""
