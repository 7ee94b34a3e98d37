"""The maps and decks that a visitor may choose: the bundled ones, and their own."""

from collections.abc import Callable
from typing import Any

from traitlets import HasTraits, Tuple

from nbapp.errors import InputError
from nbapp.games.protocol import Variant
from nbapp.session.visitor_data import VisitorData

OWN_PREFIX = "own:"


class MaterialLibrary(HasTraits):
    """Each has a key: a bundled name, or `own:` and the name that it is stored under. A key is never a path."""

    own = Tuple()
    """(`map` or `deck`, name) for each of the visitor's own."""

    def __init__(self, data: VisitorData) -> None:
        super().__init__()
        self.data = data

    def reload(self) -> None:
        """Another browser tab may have added or removed one."""
        self.own = tuple((kind, name) for kind in ("map", "deck") for name in self.data.names(kind))

    def labels(self, variant: Variant) -> dict[str, str]:
        """A label for each key."""
        bundled = {key: variant.load(key).name for key in variant.bundled()}
        return bundled | {
            OWN_PREFIX + name: f"{name} (yours)" for kind, name in self.own if kind == variant.material
        }

    def load(self, variant: Variant, key: str) -> Any:
        if key in variant.bundled():
            return variant.load(key)
        name = key.removeprefix(OWN_PREFIX)
        if (data := self.data.get(variant.material, name)) is None:
            raise InputError(f"You have no {variant.material} called {name!r}.")
        return variant.restore(data)

    def add(self, variant: Variant, material: Any) -> str:
        """Keep a map or deck, and return its key. Another of the same name is kept too."""
        data, name, copies = material.to_data(), str(material.name), 1
        while self.data.get(variant.material, name) not in (None, data):
            copies += 1
            name = f"{material.name} {copies}"
        self.data.put(variant.material, name, data)
        self.reload()
        return OWN_PREFIX + name

    def remove(self, variant: Variant, key: str) -> Callable[[], str]:
        """It returns the function that undoes this, which gives the key back."""
        material = self.load(variant, key)
        self.data.put(variant.material, key.removeprefix(OWN_PREFIX), None)
        self.reload()
        return lambda: self.add(variant, material)
