"""Install Branchline into .venv beside this file, and run it. Needs only Python 3.11 or later.

python run.py            the dashboard
python run.py test       the tests; with --quick, all but the browser tests and the slow ones
python run.py COMMAND    any branchline command, such as `lab` or `--help`
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
PYTHON = HERE / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
QUICK = "-m=not browser and not slow"


def install(extra: str) -> None:
    """Do nothing when the last install was from these same files."""
    recipe = bytes(HERE) + (HERE / "pyproject.toml").read_bytes() + (HERE / "requirements.txt").read_bytes()
    digest, stamp = hashlib.sha256(recipe).hexdigest(), HERE / ".venv" / f"installed{extra}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == digest:
        return
    print("Installing into .venv; this takes a few minutes, once.", file=sys.stderr)
    if not PYTHON.exists() or subprocess.run([PYTHON, "-m", "pip", "-V"], capture_output=True).returncode:
        venv.create(HERE / ".venv", with_pip=True, symlinks=os.name != "nt")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "-c", "requirements.txt", "-e", f".{extra}"], cwd=HERE, stdout=sys.stderr):
        sys.exit("The install failed; pip's reason is above.")
    stamp.write_text(digest)


def main(words: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Branchline needs Python 3.11 or later.")
    testing = words[:1] == ["test"]
    install("[test]" if testing else "[site]" if words[:1] == ["site"] else "")
    if testing:
        # A notebook's cells share one kernel, so each file stays with one worker. In order, the longest come first.
        os.chdir(HERE)
        options = [QUICK if word == "--quick" else word for word in words[1:]]
        command = [
            str(PYTHON),
            "-m",
            "pytest",
            "-n",
            "2",
            "--dist",
            "loadfile",
            "--no-loadscope-reorder",
            *options,
        ]
    else:
        command = [str(PYTHON), "-P", "-m", "nbapp", *words]
    if os.name != "nt":
        os.execv(PYTHON, command)
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
