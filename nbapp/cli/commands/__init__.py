"""One module a command. Each has `arguments(parser)` and `run(args)`; its docstring is its help."""
