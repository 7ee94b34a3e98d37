"""The map editor: a sketch, the edits that change it, and the canvas and forms that make them."""
