"""The Table panel: a companion on a phone, beside a real board."""

from nbapp.widgets.table.panel import TablePanel

__all__ = ["TablePanel"]
