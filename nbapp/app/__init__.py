"""What a visitor is doing, with no widgets: the game, the cursor, a half-made move, storage."""
