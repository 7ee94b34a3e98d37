"""Controls that several panels share: a game's settings, and the choice of map or deck."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import ipywidgets
from traitlets import Bool, Tuple, observe, validate

from nbapp.errors import InputError
from nbapp.games import catalogue
from nbapp.games.protocol import Variant
from nbapp.games.settings import SettingInfo, checked, described
from nbapp.session.actions import action
from nbapp.session.library import MaterialLibrary
from nbapp.session.notices import Notices
from nbapp.session.traits import AnyOf, Converted, refusing, set_traits
from nbapp.widgets.controls import button, checkbox, labelled, number_field, select
from nbapp.widgets.markup import Html
from nbapp.widgets.panel import Panel

VARIES = "each map’s own"


def material_select(
    library: MaterialLibrary, variant: Variant, key: str, method: Callable[[str], object]
) -> Html:
    """The bundled maps or decks and the visitor's own. Redraw it when `library.own` changes."""
    return select(variant.material.title(), library.labels(variant), key, method)


class SettingsForm(Panel, ipywidgets.ValueWidget):
    """A control for each setting of a game, with the rare ones folded away.

    Parameters
    ----------
    game : str
        `classic`, `rdt`, `solo` or `bucket`.
    map, deck : optional
        What the game is to be played with, since a map has usual settings of its own.
    notices : optional
        For Branchline's own panels.
    **traits
        First values for any of the attributes.

    Attributes
    ----------
    game : str
        Setting another goes back to its usual settings.
    map, deck : Map, Deck or None
    value : dict
        The settings that were chosen, as keywords for `new_game`. Assign a new dict to change it.

    Examples
    --------
    >>> import nbapp
    >>> form = nbapp.SettingsForm("rdt", value={"trains": 30})
    >>> nbapp.new_game("rdt", **form.value).settings["trains"]
    30
    """

    game = AnyOf[str]()
    value = AnyOf[dict[str, Any]]()
    map = Converted[Any, Any]()
    deck = Converted[Any, Any]()
    materials = Tuple()
    """The maps or decks whose usual settings are shown. Where they differ, none is."""
    left_out = Tuple()
    """Settings that get no control."""
    unfolded = Bool()

    def __init__(
        self, game: str, map: Any = None, *, deck: Any = None, notices: Notices | None = None, **traits: Any
    ) -> None:
        super().__init__("bl-stack" if notices else "bl-stack bl-sheet bl-settings", notices)
        self.fields = self.html_view("bl-form")
        self.game = game
        self.map, self.deck = map, deck
        set_traits(self, traits)
        self.watch(self, self._draw, "game", "value", "materials", "left_out", "unfolded")
        self._draw()
        self.hold([self.fields])

    @property
    def variant(self) -> Variant:
        return catalogue.variant(self.game)

    def show(
        self, variant: Variant, materials: Sequence[Any], value: Mapping[str, Any] | None = None
    ) -> None:
        """For Branchline's own panels: change all at once. Within one game, the choices are kept by default."""
        kept = self.value if value is None and variant.name == self.game else value
        self.game = variant.name
        with self.hold_trait_notifications():
            self.materials, self.value = tuple(materials), dict(kept or {})

    @validate("game")
    def _valid_game(self, proposal: Any) -> str:
        with refusing("game"):
            return catalogue.variant(str(proposal.value)).name

    @observe("game")
    def _game_changed(self, _change: object) -> None:
        with self.hold_trait_notifications():
            self.materials, self.value = (self.variant.load(self.variant.default),), {}
            self.map = self.deck = None

    @validate("map", "deck")
    def _valid_material(self, proposal: Any) -> Any:
        variant, word = self.variant, proposal.trait.name
        with refusing(word):
            if proposal.value is not None and word != variant.material:
                raise InputError(f"{variant.title} is played with a {variant.material}.")
            return None if proposal.value is None else variant.load(proposal.value)

    @observe("map", "deck")
    def _material_changed(self, _change: object) -> None:
        self.materials = (self.map or self.deck or self.variant.load(self.variant.default),)

    @validate("value")
    def _valid_value(self, proposal: Any) -> dict[str, Any]:
        with refusing("value"):
            if not isinstance(proposal.value, Mapping):
                raise InputError(f"It must be a dict of settings, not {proposal.value!r:.60}.")
            return checked(self._settings, proposal.value, f"{self.game} setting")

    @property
    def _settings(self) -> dict[str, SettingInfo]:
        return described(self.variant.settings, self.variant.offered)

    def _usual_rules(self) -> list[Any]:
        """A map that the game cannot be played on is refused at the start, not here."""
        try:
            return [self.variant.resolve_rules(material, {}) for material in self.materials]
        except InputError:
            return [self.variant.resolve_rules(self.variant.load(self.variant.default), {})]

    def _usual(self, name: str, rules: list[Any]) -> Any:
        values = {getattr(one, name) for one in rules}
        return values.pop() if len(values) == 1 else None

    def _draw(self) -> None:
        rules, common, rare = self._usual_rules(), list[Html](), dict[str, Html]()
        idle = {
            name
            for name, about in self._settings.items()
            if about.needs and not any(getattr(one, about.needs) for one in rules)
        }
        for name, about in sorted(self._settings.items(), key=lambda item: item[0] in idle):
            if name not in self.left_out:
                control = self._control(name, about, self._usual(name, rules))
                if about.rare or name in idle:
                    rare[name] = control
                else:
                    common.append(control)
        changed = len(rare.keys() & self.value)
        label = (
            "Fewer settings" if self.unfolded else "More settings" + f" ({changed} changed)" * bool(changed)
        )
        fold = button(label, self.toggle_fold, cls="bl-link", aria_expanded=self.unfolded)
        self.fields.show(common, bool(rare) and fold, self.unfolded and rare.values())

    def _control(self, name: str, about: SettingInfo, usual: Any) -> Html:
        value, tip = self.value.get(name, usual), about.help.replace("`", "")
        if about.kind is bool and usual is not None:
            explained = "" if about.rare else f": {tip[0].lower()}{tip[1:]}"
            return checkbox(about.label + explained, value, self.choose, name, title=tip)
        if about.kind is int:
            hint = VARIES if usual is None else str(usual)
            if about.zero and not usual:
                value, hint = value or None, about.zero
            field = number_field(about.label, value, about.limits, self.choose, name, placeholder=hint)
        else:
            options: dict[Any, str] = {None: VARIES.capitalize()} if usual is None else {}
            options.update({True: "Yes", False: "No"} if about.kind is bool else about.choices)
            field = select(about.label, options, value, self.choose, name)
        return labelled(about.label, field, title=tip)

    def with_choice(self, name: str, value: Any) -> dict[str, Any]:
        """What `value` would be with one setting changed. A usual value is left out."""
        chosen = self.value | {name: value}
        if value is None or value == self._usual(name, self._usual_rules()):
            del chosen[name]
        return chosen

    @action
    def choose(self, name: str, value: Any) -> None:
        self.value = self.with_choice(name, value)

    @action
    def toggle_fold(self) -> None:
        self.unfolded = not self.unfolded
