"""The rules sheet: each sentence is derived from the settings, and the map or deck, of one game."""
