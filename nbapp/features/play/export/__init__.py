"""A game as one HTML file that steps through it with no server and no network."""
