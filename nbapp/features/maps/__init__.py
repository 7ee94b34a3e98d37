"""The Maps tab: upload a map, measure it, playtest it and print it."""
