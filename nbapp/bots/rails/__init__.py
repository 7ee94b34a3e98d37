"""The built-in bots of the rail games."""

from nbapp.bots.rails.policy import novice, planner
from nbapp.bots.rails.search import expert

__all__ = ["expert", "novice", "planner"]
