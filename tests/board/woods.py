"""A small map as CSV text, and ways to read it."""

import pytest

from nbapp.board.map import Route
from nbapp.board.reading import read_map
from nbapp.errors import InputError
from nbapp.formats.tables import Upload

HEADER = "city_a,city_b,length,colour\n"
BODY = "Ash,Elm,2,red\nAsh,Elm,2,blue\nElm,Old Oak,3,grey\nOld Oak,Fir,1,pink\nFir,Ash,4,black\n"
CLEAN = HEADER + BODY
CITIES = "city,x,y\nAsh,0,0\nElm,2.5,0\nOld Oak,3,4\nFir,0,4\n"
ROUTES = (
    Route(("Ash", "Elm"), 2, "blue"),
    Route(("Ash", "Elm"), 2, "red"),
    Route(("Ash", "Fir"), 4, "black"),
    Route(("Elm", "Old Oak"), 3, "grey"),
    Route(("Fir", "Old Oak"), 1, "pink"),
)


def read(routes=CLEAN, about=None, **tables):
    files = {f"{name}.csv": text for name, text in {"routes": routes, **tables}.items()} | {"map.toml": about}
    return read_map([Upload(name, text.encode()) for name, text in files.items() if text is not None])


def refusal(*args, **tables):
    with pytest.raises(InputError) as caught:
        read(*args, **tables)
    return str(caught.value)
