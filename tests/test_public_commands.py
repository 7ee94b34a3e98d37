"""The commands and flags that a release has offered, it keeps offering. Add to these; never take away."""

import argparse

from nbapp.cli.parsing import parser

GAME = "GAME --map= --deck= --bots= --set= --house-rule="
COMMANDS = {
    "cards": "MAP --out=! --paper={a4,letter,a3}a4 --parts= --value={spaces,links} --font= --space= --poster",
    "check": "MAP --json",
    "export": "FILE --out= --house-rule=",
    "lab": "[DIR]branchline-notebooks --port= --no-browser",
    "marks": "FILE_OR_DIR --csv --games --lesson= --map= --house-rule=",
    "odds": "MAP --value={spaces,links} --json",
    "play": f"{GAME} --seed= --out=",
    "replay": "FILE --json --house-rule=",
    "serve": "--port= --host= --no-browser --class --visitors=34 --new-links --house-rule=",
    "simulate": f"{GAME} --games=100 --seed=0 --sweep= --jobs= --csv",
    "site": "--out=! --map= --lesson=",
    "tickets": "MAP --printed --value={spaces,links} --csv",
    "worksheets": "[LESSON] --out=! --paper={a4,letter}a4",
}
"""A flag that takes a value has `=`, then `!` if it is required, its choices, and its default."""


def described(action):
    if not action.option_strings:
        name = action.metavar if action.nargs not in ("?", "*") else f"[{action.metavar}]"
    elif action.nargs == 0:
        return action.option_strings[-1]
    else:
        name = f"{action.option_strings[-1]}={'!' if action.required else ''}"
    choices = f"{{{','.join(action.choices)}}}" if action.choices else ""
    return f"{name}{choices}{'' if action.default in (None, []) else action.default}"


def test_every_command_and_its_flags():
    (commands,) = (action for action in parser()._actions if isinstance(action, argparse._SubParsersAction))
    found = {
        name: " ".join(described(action) for action in command._actions if action.dest != "help")
        for name, command in commands.choices.items()
    }
    assert found == COMMANDS
