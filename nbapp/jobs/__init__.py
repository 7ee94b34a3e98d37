"""Long work: one job in a subprocess or in slices, and pools of workers. Nothing here knows a game."""
