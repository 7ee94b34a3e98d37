"""The `branchline` command. Its imports wait until `main` is running, so that Ctrl+C among them is quiet."""

import errno
import io
import os
import sys
from collections.abc import Sequence


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    try:
        return _run(sys.argv[1:] if argv is None else argv)
    except BaseException as error:
        if _interrupted(error):
            return 130
        if not isinstance(error, OSError) or error.errno not in (errno.EPIPE, errno.ENOSPC, errno.EDQUOT):
            raise
        os.dup2(
            os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno()
        )  # or Python would try again as it exits
        if error.errno == errno.EPIPE:
            return 0
        return _fail(f"{error.filename or 'The output'} cannot be written ({error.strerror}).")


def _run(words: Sequence[str]) -> int:
    from nbapp.cli.parsing import parse
    from nbapp.errors import InputError
    from nbapp.formats.files import protect_inputs

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # a pipe on Windows would otherwise choke on city names
    try:
        args = parse(words)
        with protect_inputs():
            return int(args.run(args) or 0)
    except InputError as error:
        return 130 if _interrupted(error) else _fail(str(error))
    finally:
        sys.stdout.flush()


def _interrupted(error: BaseException | None) -> bool:
    """An import that Ctrl+C cuts short may raise an error of its own."""
    return error is not None and (isinstance(error, KeyboardInterrupt) or _interrupted(error.__context__))


def _fail(message: str) -> int:
    print(f"branchline: {message}", file=sys.stderr)
    return 2
