"""Questions in, DataFrames out."""
