"""The Lessons panel."""

from nbapp.widgets.lessons.panel import LessonsPanel

__all__ = ["LessonsPanel"]
