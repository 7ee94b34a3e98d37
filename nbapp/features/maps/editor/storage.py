"""A sketch as stored data. Its picture is kept apart, so that an edit does not write that again."""

import hashlib
from dataclasses import replace
from typing import Any

from nbapp.board.picture import Picture
from nbapp.errors import InputError
from nbapp.features.maps.editor.sketch import Sketch
from nbapp.formats.serialize import decode, encode

VERSION = 1


def sketch_to_data(sketch: Sketch) -> dict[str, Any]:
    """Without its picture, whose digest stands for it."""
    picture = sketch.appearance.picture
    digest = picture and hashlib.sha256(f"{picture.box}{picture.encoded}".encode()).hexdigest()
    return {"version": VERSION, "sketch": encode(_with_picture(sketch, None)), "picture": digest}


def sketch_from_data(data: dict[str, Any], picture: Picture | None) -> Sketch:
    if data["version"] > VERSION:
        raise InputError("This map was changed by a newer Branchline. Upgrade to open it.")
    return _with_picture(decode(Sketch, data["sketch"], "The draft"), picture if data["picture"] else None)


def _with_picture(sketch: Sketch, picture: Picture | None) -> Sketch:
    return replace(sketch, appearance=replace(sketch.appearance, picture=picture))
