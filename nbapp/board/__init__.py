"""A map: its cities, tracks and tickets, how one is read, and graph algorithms on it."""
