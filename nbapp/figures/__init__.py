"""Data in, Plotly figures out."""
