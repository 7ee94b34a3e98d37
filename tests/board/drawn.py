"""A small map with all that a designer can draw, and pictures for it."""

import io
import random
from dataclasses import replace

from PIL import Image

from nbapp.board.appearance import Appearance
from nbapp.board.picture import read_picture
from tests.support import sketch

PLACES = {"Ash": (100, 100), "Elm": (220.5, 90), "Fir": (120, 260), "Oak": (330, 240)}


def picture_file(size=(40, 30), form="PNG", colour="green", mode="RGB", **options):
    Image.new(mode, size, colour).save(file := io.BytesIO(), form, **options)
    return file.getvalue()


def noisy_picture_file(side):
    """One that does not compress."""
    image = Image.frombytes("RGB", (side, side), random.Random(1).randbytes(3 * side * side))
    image.save(file := io.BytesIO(), "PNG", compress_level=0)
    return file.getvalue()


def drawn_map(picture=None):
    picture = replace(read_picture("town.png", picture or picture_file()), box=(0.0, 0.0, 400.0, 300.0))
    appearance = Appearance((("Ash", "Elm", -0.25), ("Ash", "Fir", 0)), (("Oak", 30, -12.5),), 32.64, picture)
    return sketch("Ash-Elm 3, Ash-Fir 4, Elm-Oak 5, Fir-Oak 6", places=PLACES, appearance=appearance)
