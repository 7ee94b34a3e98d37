"""The position that is being set up, and its edits."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from traitlets import HasTraits, Int, Tuple

from nbapp.games.game import Game
from nbapp.games.house_rules import HouseRule
from nbapp.session.actions import action
from nbapp.session.browser_session import BrowserSession
from nbapp.session.house_rules import for_game
from nbapp.session.positions import with_position

MID_TURN = ("second_card", "tunnel", "aim", "offers", "pending", "giving", "aside", "turns_left", "passes")


class PositionDraft(HasTraits):
    """The position is `browser.position`: always a game that can be played, so an impossible edit is refused."""

    owner = Int()
    """The seat being filled in, or -1 for black."""
    earlier = Tuple()
    """The games before each edit."""

    def __init__(self, browser: BrowserSession) -> None:
        super().__init__()
        self.browser = browser

    @property
    def game(self) -> Game:
        assert self.browser.position
        return self.browser.position

    @property
    def mover(self) -> int:
        return int(self.given("to_move", 0))

    def given(self, part: str, usual: Any = None) -> Any:
        return self.game.start_position.get(part, usual)

    def own(self, part: str) -> Any:
        """What has been entered for the owner, or None."""
        return self.given(part, {}).get(str(self.owner))

    def change(self, **parts: Any) -> None:
        """None takes a part away."""
        position = {
            name: part for name, part in (self.game.start_position | parts).items() if part is not None
        }
        self._replace(with_position(self.game, position))

    def change_own(self, part: str, value: Any, **others: Any) -> None:
        by_seat: Mapping[str, Any] = self.given(part, {}) | {str(self.owner): value}
        self.change(**{part: {seat: one for seat, one in by_seat.items() if one is not None}}, **others)

    def _replace(self, game: Game) -> None:
        with self.hold_trait_notifications():
            self.earlier, self.browser.position = (*self.earlier, self.game), game

    @action
    def choose_owner(self, owner: int) -> None:
        self.owner = owner

    @action
    def choose_mover(self, seat: int) -> None:
        self.change(to_move=seat, **dict.fromkeys(MID_TURN))

    @property
    def mid_turn(self) -> bool:
        """Whether a turn that was under way has been carried over."""
        return any(map(self.given, ("second_card", "tunnel", "aim", "pending")))

    @action
    def restart_turn(self) -> None:
        self.choose_mover(self.mover)

    @action
    def enter_turns(self, turns: int) -> None:
        self.change(turns=turns, passes=None)

    @property
    def offered_rules(self) -> list[HouseRule]:
        return for_game(self.browser.house_rules, self.game.variant)

    @action
    def tick_rule(self, name: str, ticked: bool) -> None:
        game = self.game
        rules = [
            rule
            for rule in self.offered_rules
            if (ticked if rule.name == name else rule.name in game.house_rules.names)
        ]
        self._replace(with_position(game, game.start_position, rules))

    @action
    def choose_player(self, bot: str | None) -> None:
        game = self.game.copy()
        game.seats[self.owner] = replace(game.seats[self.owner], bot=bot)
        self._replace(game)

    @action
    def clear(self) -> None:
        self._replace(with_position(self.game, {}))

    @action
    def undo(self) -> None:
        with self.hold_trait_notifications():
            self.earlier, self.browser.position = self.earlier[:-1], self.earlier[-1]

    @action
    def analyse(self) -> None:
        """A person takes the seat to move, or a bot would move before anyone had looked."""
        game = self.game.copy()
        game.seats[self.mover] = replace(game.seats[self.mover], bot=None)
        session = self.browser.open(game)
        if len(session.people) > 1:
            session.look("all")

    @action
    def leave(self) -> None:
        browser, game, edited = self.browser, self.game, self.earlier
        browser.position = None
        if edited:
            browser.notices.offer_undo(
                "The position was not kept.", lambda: setattr(browser, "position", game)
            )
