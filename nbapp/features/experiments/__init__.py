"""The Experiments tab: bots, maps and house rules compared on the same deals."""
