"""Learn to play: four short games on the real table, under a guide."""
