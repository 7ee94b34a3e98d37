"""The table for the rail games."""
