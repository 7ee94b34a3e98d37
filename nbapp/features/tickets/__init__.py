"""The Tickets tab: what any two cities are worth, and the odds of a deal."""
