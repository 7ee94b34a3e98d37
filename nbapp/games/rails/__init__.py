"""The rail games: classic, random tickets and solo."""
