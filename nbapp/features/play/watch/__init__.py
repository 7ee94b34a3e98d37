"""Watching the planner play the solo game, with each block drawn in stages."""
