import json
import subprocess
import sys
from dataclasses import dataclass
from types import MappingProxyType

import numpy as np
import pytest

import nbapp
from nbapp.errors import InputError
from nbapp.formats.serialize import Counts, decode, encode


@dataclass(frozen=True)
class Stop:
    cities: tuple[str, str]
    paid: Counts
    delay: float = 0.0
    seat: int | None = None
    notes: dict[str, int] | None = None


GOOD = {"cities": ["Ash", "Élm"], "paid": {"red": 2}}


def test_a_value_comes_back_with_its_types():
    stop = decode(Stop, GOOD | {"delay": 3, "unknown": 1}, "stop")

    assert (stop, type(stop.paid), type(stop.delay)) == (
        Stop(("Ash", "Élm"), Counts(red=2), 3),
        Counts,
        float,
    )
    assert list(encode(stop).items()) == [*GOOD.items(), ("delay", 3), ("seat", None), ("notes", None)]


def test_numpy_values_and_read_only_mappings_are_encoded():
    assert (
        json.dumps(encode(MappingProxyType({"at": (np.float64(0.5), np.str_("Ash"))})))
        == '{"at": [0.5, "Ash"]}'
    )


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"cities": ["Ash"]}, "stops[0].cities should be a list of 2, not ['Ash']."),
        ({"cities": "Ash"}, "stops[0].cities should be a list, not 'Ash'."),
        ({"cities": ["Ash", 3]}, "stops[0].cities[1] should be text, not 3."),
        ({"cities": ["Ash", "\ud800"]}, r"stops[0].cities[1] should be whole characters, not '\ud800'."),
        ({"paid": {"red": True}}, "stops[0].paid should be an object of whole numbers, not {'red': True}."),
        ({"paid": {"\ud800": 1}}, r"A name in stops[0].paid should be whole characters, not '\ud800'."),
        ({"\ud800": 1}, r"stops should have names of whole characters, not '\ud800'."),
        ({"delay": float("nan")}, "stops[0].delay should be a number, not nan."),
        ({"delay": float("inf")}, "stops[0].delay should be a number, not inf."),
        ({"delay": True}, "stops[0].delay should be a number, not True."),
        ({"delay": 10**400}, f"stops[0].delay cannot be {10**59}."),
        ({"seat": False}, "stops[0].seat should be a whole number or null, not False."),
        ({"seat": 1.0}, "stops[0].seat should be a whole number or null, not 1.0."),
        ({"notes": {"a": "b"}}, "stops[0].notes has an entry where a whole number was expected: {'a': 'b'}."),
    ],
)
def test_a_refusal_names_the_place_and_the_value(change, message):
    with pytest.raises(InputError) as caught:
        decode(tuple[Stop, ...], [GOOD | change], "stops")

    assert str(caught.value) == message


def test_a_missing_field_is_named():
    with pytest.raises(InputError, match="stop has no 'paid'"):
        decode(Stop, {"cities": ["Ash", "Elm"]}, "stop")


def test_a_move_is_built_from_objects_tuples_or_plain_data():
    game = nbapp.new_game("classic", seed=1)
    keep = game.legal_moves()[0]

    for tickets in (keep.tickets, list(keep.tickets), encode(keep.tickets)):
        assert game.move("keep", tickets=tickets) == keep
    paid = ({"red": 1}, Counts(red=1), MappingProxyType({"red": 1}))
    assert len({game.move("claim", cities=["a", "b"], track=0, paid=each) for each in paid}) == 1


def test_msgspec_is_imported_only_when_needed():
    script = "import sys, nbapp.formats.serialize; sys.exit('msgspec' in sys.modules)"

    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
