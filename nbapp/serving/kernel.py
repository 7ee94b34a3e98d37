"""The dashboard's kernel: ipykernel without the debugger and completer, which no visitor can reach."""

import sys

if __name__ == "__main__":
    sys.modules.update(dict.fromkeys(("debugpy", "jedi"), None))  # type: ignore[arg-type]

    from ipykernel.kernelapp import launch_new_instance

    launch_new_instance()
