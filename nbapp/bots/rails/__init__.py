"""The built-in bots of the rail games."""

from nbapp.bots.rails.blocking import spoiler
from nbapp.bots.rails.learner import beginner
from nbapp.bots.rails.policy import collector, novice, planner
from nbapp.bots.rails.search import expert

__all__ = ["beginner", "collector", "expert", "novice", "planner", "spoiler"]
