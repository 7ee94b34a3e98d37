"""The dashboard's kernel: ipykernel without the debugger and completer, which no visitor can reach.

Run with `--fork`, it imports all that a class needs and then starts kernels as copies of itself. Each
line of its input is a kernel's arguments and environment, as JSON, and it answers with the process id.
"""

import json
import os
import signal
import sys

FORK = "--fork"


def _fork_on_request() -> list[str]:
    """It returns only in a new kernel, with that kernel's arguments."""
    from nbapp.features.classroom.warm_up import warm_up

    warm_up()
    parent = os.getpid()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # ended kernels leave no zombies
    for line in sys.stdin:
        if kernel := os.fork():
            print(kernel, flush=True)
            continue
        arguments, environment = json.loads(line)
        os.setsid()
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        os.environ.update(environment)
        return [*arguments, f"--IPKernelApp.parent_handle={parent}"]
    sys.exit()  # the server has gone, and the kernels end when they see that their parent has


def main(arguments: list[str]) -> None:
    sys.modules.update(dict.fromkeys(("debugpy", "jedi"), None))  # type: ignore[arg-type]

    import ipywidgets
    from ipykernel.kernelapp import IPKernelApp

    if arguments == [FORK]:
        arguments = _fork_on_request()
    app = IPKernelApp.instance()
    app.initialize(arguments)
    ipywidgets.register_comm_target()  # it does so by itself only when imported inside a kernel
    app.start()


if __name__ == "__main__":
    main(sys.argv[1:])
