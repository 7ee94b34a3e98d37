"""`python -m nbapp` is the `branchline` command."""

import sys

if __name__ == "__main__":
    if not sys.flags.safe_path:
        del sys.path[0]  # the current folder, where a stray random.py would be imported

    from nbapp.cli import main

    sys.exit(main())
