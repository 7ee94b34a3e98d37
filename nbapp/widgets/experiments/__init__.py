"""The Experiments panel."""

from nbapp.widgets.experiments.panel import ExperimentsPanel

__all__ = ["ExperimentsPanel"]
