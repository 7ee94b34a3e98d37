"""The side tabs that give exact answers in a rail game: the adviser, the forecast and best possible."""
