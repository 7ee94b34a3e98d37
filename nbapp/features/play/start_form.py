"""The choices on the start screen, apart from the settings."""

from dataclasses import replace
from typing import Any

from traitlets import Bool, HasTraits, Instance, Tuple, Unicode

from nbapp.bots.registry import levels
from nbapp.errors import InputError, NeedsConfirmation
from nbapp.games import catalogue
from nbapp.games.game import SEAT_COLOURS, Game, Seat, new_game
from nbapp.games.house_rules import HouseRule
from nbapp.games.positions import set_up
from nbapp.games.protocol import Variant
from nbapp.session.actions import action
from nbapp.session.browser_session import BrowserSession
from nbapp.session.house_rules import for_game
from nbapp.session.names import clean_nickname
from nbapp.session.traits import AnyOf, on_change

INVITE = "invite"
"""In place of a bot's name, it marks a seat for a guest on another device."""


class StartForm(HasTraits):
    on_show = Bool(True)
    variant = Instance(Variant)
    key = Unicode()
    """Of the map or deck, in the visitor's library."""
    material = AnyOf[Any]()
    seats = Tuple()
    deal = Unicode()
    nickname = Unicode()
    """For a game with guests."""
    house_rules = Tuple()
    """The names of those that are ticked."""

    def __init__(self, browser: BrowserSession) -> None:
        super().__init__(seats=(Seat("", SEAT_COLOURS[0]),))
        self.browser = browser
        self.choose_game(next(iter(catalogue.GAMES)))
        on_change(browser, self._read_nickname, "visitor")
        self._read_nickname()
        on_change(browser.library, self._library_changed, "own")

    def _read_nickname(self) -> None:
        self.nickname = self.browser.usual_name if self.browser.visitor else ""

    @action
    def enter_nickname(self, text: str) -> None:
        self.browser.usual_name = self.nickname = text and clean_nickname(text)

    @property
    def inviting(self) -> bool:
        return any(seat.bot == INVITE for seat in self.seats)

    @property
    def colours(self) -> list[str]:
        """Alone, black is the blocker's."""
        return [colour for colour in SEAT_COLOURS if colour != "black" or self.variant.players[1] > 1]

    @property
    def most_seats(self) -> int:
        low, high = self.variant.players
        return max(low, min(high, getattr(self.material, "players", (low, high))[1]))

    @property
    def offered_rules(self) -> list[HouseRule]:
        return for_game(self.browser.house_rules, self.variant)

    @action
    def tick_rule(self, name: str, ticked: bool) -> None:
        self.house_rules = (*(other for other in self.house_rules if other != name), *[name] * ticked)

    def _library_changed(self) -> None:
        if self.key not in self.browser.library.labels(self.variant):
            self.choose_material(self.variant.bundled()[0])

    @action
    def choose_game(self, name: str) -> None:
        variant = catalogue.variant(name)
        known = (None, INVITE, *levels(variant.engine).values())
        with self.hold_trait_notifications():
            same = self.key and variant.material == self.variant.material
            self.variant = variant
            self.choose_material(self.key if same else variant.bundled()[0])
            seats = [seat if seat.bot in known else replace(seat, bot="planner") for seat in self.seats]
            if variant.players[1] == 1 and seats[0].bot == INVITE:
                seats[0] = replace(seats[0], bot=None)
            if seats[0].colour not in self.colours:
                seats[0] = replace(seats[0], colour=SEAT_COLOURS[0])
            self.seats = tuple(seats)
            while len(self.seats) < variant.players[0]:
                self.add_seat()

    @action
    def choose_material(self, key: str) -> None:
        material = self.browser.library.load(self.variant, key)
        with self.hold_trait_notifications():
            self.key, self.material = key, material
            self.seats = self.seats[: self.most_seats]

    @action
    def add_seat(self) -> None:
        used = {seat.colour for seat in self.seats}
        self.seats += (Seat("", next(colour for colour in SEAT_COLOURS if colour not in used), "planner"),)

    @action
    def remove_seat(self, place: int) -> None:
        self.seats = self.seats[:place] + self.seats[place + 1 :]

    @action
    def choose_colour(self, place: int, colour: str) -> None:
        """Taking another player's colour swaps the two."""
        swap = {colour: self.seats[place].colour, self.seats[place].colour: colour}
        self.seats = tuple(replace(seat, colour=swap.get(seat.colour, seat.colour)) for seat in self.seats)

    @action
    def choose_player(self, place: int, bot: str | None) -> None:
        self.seats = tuple(
            replace(seat, bot=bot) if i == place else seat for i, seat in enumerate(self.seats)
        )

    @action
    def enter_deal(self, text: str) -> None:
        if text and not (text.isdecimal() and len(text) < 40):
            raise InputError(f"A deal number is a whole number, not {text!r}. Leave it empty for a new deal.")
        self.deal = text

    def chosen_game(self, settings: dict[str, Any]) -> Game:
        material = {self.variant.material: self.material}
        seed = int(self.deal) if self.deal else None
        rules = [rule for rule in self.offered_rules if rule.name in self.house_rules]
        game = new_game(
            self.variant.name, players=len(self.seats), seed=seed, house_rules=rules, **material, **settings
        )
        game.seats = [
            Seat(seat.colour.title(), seat.colour, None if seat.bot == INVITE else seat.bot)
            for seat in self.seats
        ]
        return game

    def new_game(self, settings: dict[str, Any]) -> Game:
        """A deal number serves for one game."""
        game, self.deal = self.chosen_game(settings), ""
        return game

    @action
    def leave_game(self) -> None:
        def leave() -> None:
            if session := self.browser.session:
                session.autoplay(False)
            self.on_show = True

        if self.browser.session and (warning := self.browser.session.parting):
            raise NeedsConfirmation(warning, "New game anyway", leave)
        leave()

    @action
    def set_up_from_game(self) -> None:
        """From what the screen shows of the open game. Whatever it hides is dealt afresh."""
        session = self.browser.session
        assert session

        def carry_over() -> None:
            game = set_up(**session.set_up_arguments())
            game.seats = list(session.seats)
            session.autoplay(False)
            self.browser.position = game

        if session.to_move is None:
            raise InputError("The game is over here. Step back to the position that you want.")
        session.as_practice("an analysis of its position", "Set up anyway", carry_over)

    @action
    def back_to_game(self) -> None:
        self.on_show = False
