"""Setting up a position in the page."""
