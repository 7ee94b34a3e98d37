"""The editor's tool and selection, and what each gesture and control does to the draft."""

from collections.abc import Callable, Sequence
from typing import Any

from traitlets import Enum, HasTraits, Tuple

from nbapp.board.map import in_order
from nbapp.board.picture import read_picture
from nbapp.english import pair
from nbapp.features.maps.draft import MapDraft
from nbapp.features.maps.editor import edits
from nbapp.features.maps.editor.colours import balanced
from nbapp.features.maps.editor.sketch import Pair, Sketch, SketchCity, SketchLink, SketchTicket
from nbapp.formats.text import tidy
from nbapp.session.actions import action
from nbapp.session.notices import Notices
from nbapp.session.traits import on_change

TOOLS = {"move": "Move", "city": "Add cities", "route": "Join cities", "ticket": "Add tickets"}
SPACE_STEP = 1.15


class MapEditor(HasTraits):
    tool = Enum(list(TOOLS), "move")
    selected = Tuple()
    """Empty, or `city`, `route` or `ticket` and then its cities."""

    def __init__(self, draft: MapDraft, notices: Notices) -> None:
        super().__init__()
        self.draft, self.notices = draft, notices
        self._map_opened()
        on_change(draft, self._map_opened, "key")

    def _map_opened(self) -> None:
        self.choose_tool("move" if self.draft.sketch.cities else "city")

    @property
    def selection(self) -> SketchCity | SketchLink | SketchTicket | None:
        """None also if an undo or another tab has taken it away."""
        sketch = self.draft.sketch
        match self.selected:
            case ("city", name):
                return sketch.city(name)
            case ("route", a, b):
                return sketch.link((a, b))
            case ("ticket", a, b):
                return sketch.ticket((a, b))
        return None

    @property
    def first_city(self) -> str | None:
        """Of the route or ticket that is being added."""
        chosen = self.selection
        return chosen.name if isinstance(chosen, SketchCity) and self.tool in ("route", "ticket") else None

    @property
    def prompt(self) -> str:
        cities = len(self.draft.sketch.cities)
        if self.tool == "city":
            return "Tap where a city goes, and type its name." + " Then join them." * (cities > 1)
        if cities < (1 if self.tool == "move" else 2):
            return f"Choose {TOOLS['city']} first."
        if self.tool == "move":
            return "Drag a city or a name to move it, or a route to bend it. Tap one to change it."
        if self.first_city:
            return f"Now tap the city where the {self.tool} from {self.first_city} ends."
        if isinstance(self.selection, SketchLink):
            return "Set the route's length and colour, or tap a city to start another."
        return f"Tap the city where a {self.tool} starts."

    @action
    def choose_tool(self, tool: str) -> None:
        with self.hold_trait_notifications():
            self.tool, self.selected = tool, ()

    @action
    def select(self, *selected: str) -> None:
        self.selected = selected

    @action
    def undo(self) -> None:
        self.draft.undo()

    @action
    def redo(self) -> None:
        self.draft.redo()

    def tap(self, cities: Sequence[str]) -> None:
        """On a city, on the route between two, or on nothing."""
        if len(cities) == 1 and self.first_city and self.first_city != cities[0]:
            self.connect((self.first_city, cities[0]))
        elif len(cities) == 1 and not self.first_city and self.draft.sketch.city(cities[0]):
            self.select("city", *cities)
        elif len(cities) == 2 and self.draft.sketch.link(in_order(cities)):
            self.select("route", *in_order(cities))
        else:
            self.select()

    def connect(self, cities: Pair) -> None:
        kind = "ticket" if self.tool == "ticket" else "route"
        self.draft.edit(edits.add_ticket if kind == "ticket" else edits.join, cities)
        self.select(kind, *in_order(cities))

    def add_city(self, name: str, x: float, y: float) -> None:
        self.draft.edit(edits.add_city, name, complex(x, y))
        self.select()

    def move_city(self, name: str, x: float, y: float) -> None:
        self.draft.edit(edits.move_city, name, complex(x, y))

    def move_label(self, name: str, x: float, y: float) -> None:
        self.draft.edit(edits.move_label, name, complex(x, y))

    @action
    def bend(self, cities: Pair, bend: float) -> None:
        self.draft.edit(edits.bend_link, cities, bend)

    @action
    def delete(self) -> None:
        match self.selection:
            case SketchCity(name):
                self._remove(f"Deleted: {name}.", edits.delete_city, name)
            case SketchLink(cities):
                self._remove(f"Deleted: the route {pair(cities)}.", edits.delete_link, cities)
            case SketchTicket(cities):
                self._remove(f"Deleted: the ticket {pair(cities)}.", edits.delete_ticket, cities)

    def _remove(self, news: str, edit: Callable[..., Sketch], *arguments: Any) -> None:
        self.draft.edit(edit, *arguments)
        self.select()
        self.notices.offer_undo(news, self.draft.undo)

    @action
    def rename_city(self, old: str, name: str) -> None:
        self.draft.edit(edits.rename_city, old, name)
        if self.selected == ("city", old):
            self.select("city", tidy(name))

    @action
    def set_length(self, cities: Pair, spaces: int | None) -> None:
        self.draft.edit(edits.set_length, cities, spaces)

    @action
    def set_colour(self, cities: Pair, track: int, colour: str) -> None:
        self.draft.edit(edits.set_colour, cities, track, colour)

    @action
    def fix_colour(self, cities: Pair, fixed: bool) -> None:
        self.draft.edit(edits.fix_colour, cities, fixed)

    @action
    def set_double(self, cities: Pair, double: bool) -> None:
        self.draft.edit(edits.set_double, cities, double)

    @action
    def set_kind(self, cities: Pair, kind: str) -> None:
        self.draft.edit(edits.set_kind, cities, kind)

    @action
    def set_locomotives(self, cities: Pair, locomotives: int) -> None:
        self.draft.edit(edits.set_kind, cities, "ferry", locomotives)

    @action
    def move_ticket(self, cities: Pair, stays: str, other: str) -> None:
        self.draft.edit(edits.move_ticket, cities, (stays, other))
        self.select("ticket", *in_order((stays, other)))

    @action
    def set_value(self, cities: Pair, value: int | None) -> None:
        self.draft.edit(edits.set_value, cities, value)

    @action
    def set_long(self, cities: Pair, long: bool) -> None:
        self.draft.edit(edits.set_long, cities, long)

    @action
    def rename_map(self, name: str) -> None:
        self.draft.rename(tidy(name))

    @action
    def set_trains(self, trains: int) -> None:
        self.draft.edit(edits.set_trains, trains)

    @action
    def set_players(self, side: int, players: int) -> None:
        self.draft.edit(edits.set_players, side, players)

    @action
    def upload_picture(self, files: list[tuple[str, bytes]]) -> None:
        self.draft.edit(edits.set_picture, read_picture(*files[0]))

    @action
    def remove_picture(self) -> None:
        self._remove("The picture has been removed.", edits.set_picture, None)

    @action
    def resize_spaces(self, larger: bool) -> None:
        self.draft.edit(edits.resize_spaces, SPACE_STEP if larger else 1 / SPACE_STEP)

    @action
    def suggest_lengths(self) -> None:
        self.draft.edit(edits.suggest_lengths)
        self.notices.offer_undo("Every route's length now follows its distance.", self.draft.undo)

    @action
    def balance_colours(self) -> None:
        if self.draft.edit(balanced):
            self.notices.offer_undo("The colours have been spread evenly.", self.draft.undo)
        else:
            self.notices.say("The colours that are not fixed are already spread evenly.", good=True)
