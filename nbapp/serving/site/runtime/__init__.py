"""The Python side of the static site, which runs under Pyodide in a web worker."""
