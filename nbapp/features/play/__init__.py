"""The Play panel: what every game shares. Each engine brings its own table."""
