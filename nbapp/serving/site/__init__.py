"""The dashboard as static files. `build` writes them; `runtime` and `static` are what a browser then runs."""
