"""The companion for a physical table: three jobs, each a list of taps played through the rules."""
