"""The coach: hints with reasons, and the review of a game. Both use only what the player could know."""
