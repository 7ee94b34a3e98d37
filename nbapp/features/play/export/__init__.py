"""A game as one HTML file that steps through it with no server and no network."""

from nbapp.features.play.export.page import export_page

__all__ = ["export_page"]
