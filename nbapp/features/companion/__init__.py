"""The companion for a physical table: three modes, each a list of taps played through the rules."""
