"""What every tab shares, as traits with no widgets: the open game, who may see what, and the store."""
