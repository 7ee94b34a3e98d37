"""Panels that wire controls to figures, and the dashboard that holds them."""
