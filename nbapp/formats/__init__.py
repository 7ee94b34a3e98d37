"""Files in and out: text, tables, workbooks, typed JSON and safe writes. Nothing here knows a game."""
