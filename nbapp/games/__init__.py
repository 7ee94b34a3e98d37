"""The rules: what all games share, and one package for each engine."""
