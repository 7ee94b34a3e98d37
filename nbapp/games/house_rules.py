"""House rules written in Python, and how the engines call them."""

from __future__ import annotations

import pickle
import random
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, wraps
from numbers import Integral
from pathlib import Path
from typing import Any, TypeVar, cast

from nbapp.board.map import Map, Ticket
from nbapp.english import listing
from nbapp.errors import InputError
from nbapp.games.protocol import Move

F = TypeVar("F", bound=Callable[..., Any])
HOOKS = ("why_not", "ticket_value", "bonus", "block", "is_over")


class HouseRule:
    """A change to a game's rules. Subclass it, override any of its five hooks, and say what it does in the docstring.

    A hook's answer must follow from its arguments alone, because undo and loading play moves again.
    The views that it is given have no `events`.

    Attributes
    ----------
    name : str
        What records and errors call it. By default, the name of the class.
    description : str
        By default, the docstring of the class.

    Examples
    --------
    >>> import nbapp
    >>> class NoNewTickets(nbapp.HouseRule):
    ...     def why_not(self, view, move):
    ...         if move.kind == "draw_tickets":
    ...             return "You keep the tickets that you were dealt."
    >>> game = nbapp.new_game("solo", house_rules=[NoNewTickets()])
    >>> _ = game.play(game.legal_moves()[0])
    >>> game.why_not(game.move("draw_tickets", deck="printed"))
    'You keep the tickets that you were dealt.'
    """

    name = "HouseRule"
    description = ""

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        for attribute, usual in (
            ("name", cls.__name__),
            ("description", " ".join((cls.__doc__ or "").split())),
        ):
            if attribute not in vars(cls):
                setattr(cls, attribute, usual)

    def why_not(self, view: Any, move: Move) -> str | None:
        """A sentence that bans a move which is otherwise legal, or None. `view` is the mover's."""
        return None

    def ticket_value(self, map: Map, ticket: Ticket) -> int | None:
        """A ticket's points in place of `ticket.value`, or None to leave them. For the rail games."""
        return None

    def bonus(self, view: Any, views: Sequence[Any]) -> int | None:
        """Points at the end for `view.seat`. `views` has every seat's view."""
        return None

    def block(self, view: Any, rng: random.Random) -> Sequence[Any] | None:
        """The two cities of a free link for black, or None for its usual choice. `view` is the player's, in `solo`."""
        return None

    def is_over(self, view: Any) -> bool:
        """Whether the game is finished. It is asked after each turn, with an onlooker's view."""
        return False

    def __repr__(self) -> str:
        return f"<HouseRule {self.name}>"


class HouseRuleError(InputError):
    """A house rule raised, or gave an answer that cannot be used."""

    cause = ""

    def name_seed(self, seed: int) -> None:
        self.cause = self.cause or str(self)
        self.args = (f"{self.cause} The game's seed is {seed}.",)


def naming_seed(method: F) -> F:
    """For a method of something with a `seed`. The rules cannot name it: a view holds them, and must not reveal it."""

    @wraps(method)
    def named(self: Any, *args: Any, **keywords: Any) -> Any:
        try:
            return method(self, *args, **keywords)
        except HouseRuleError as error:
            error.name_seed(self.seed)
            raise

    return cast(F, named)


def overrides(rule: HouseRule, hook: str) -> bool:
    return getattr(getattr(rule, hook), "__func__", None) is not getattr(HouseRule, hook)


class HouseRules(tuple[HouseRule, ...]):
    """A game's house rules in order, as `rules.house`. Its methods ask them all, and check their answers."""

    @staticmethod
    def checked(given: Any) -> HouseRules:
        if isinstance(given, str) or not isinstance(given, Iterable):
            raise InputError(f"house_rules must be a list, such as [MyRule()], not {given!r:.60}.")
        rules = HouseRules(given)
        for rule in cast(Iterable[Any], rules):
            if isinstance(rule, type) and issubclass(rule, HouseRule):
                raise InputError(f"Give a house rule, not its class: {rule.__name__}(), with the brackets.")
            if not isinstance(rule, HouseRule):
                raise InputError(f"A house rule is an instance of an nbapp.HouseRule, not {rule!r:.60}.")
            if not isinstance(rule.name, str) or not rule.name or not rule.name.isprintable():
                raise InputError(f"A house rule's name must be a line of text, not {rule.name!r:.60}.")
        return rules

    def check_used(self, game: str, hooks: Sequence[str]) -> None:
        """Refuse a rule that a game would never ask, as when its hook is misspelt."""
        for rule in self:
            if not any(overrides(rule, hook) for hook in hooks):
                raise InputError(
                    f"The house rule {rule.name} would change nothing: {game} calls only {listing(hooks)}."
                )

    def named(self, names: Sequence[str]) -> HouseRules:
        """Those that a record names, in its order."""
        left, found, missing = list(self), [], []
        for name in names:
            if name in (there := [rule.name for rule in left]):
                found.append(left.pop(there.index(name)))
            else:
                missing.append(f"{name!r:.80}")
        if missing:
            rules = "the house rule" + "s" * (len(missing) > 1)
            raise InputError(
                f"it was played under {rules} {listing(missing[:10])}, and opens only with {rules}. "
                "Use house_rules=[...] in Python, or --house-rule with a command."
            )
        return HouseRules(found)

    @property
    def names(self) -> list[str]:
        return [rule.name for rule in self]

    @cached_property
    def hooks(self) -> dict[str, tuple[HouseRule, ...]]:
        """Each hook that is overridden, with the rules that do so: `"bonus" in rules.house.hooks`."""
        every = {hook: tuple(rule for rule in self if overrides(rule, hook)) for hook in HOOKS}
        return {hook: rules for hook, rules in every.items() if rules}

    def refusal(self, view: Any, move: Move) -> str | None:
        for rule, reason in self.answers("why_not", view, move):
            if reason and not isinstance(reason, str):
                raise bad_answer(rule, "why_not", reason, "a sentence or None")
            if reason:
                return str(reason)
        return None

    def permitted(self, view: Any, moves: list[Move], payments: Callable[[Move], list[Move]]) -> list[Move]:
        """The moves that are not banned, each with the cheapest payment that is not."""
        found = []
        for move in moves:
            if not self.refusal(view, move):
                found.append(move)
            elif other := next((way for way in payments(move)[1:] if not self.refusal(view, way)), None):
                found.append(other)
        return found

    def valued(self, board: Map, ticket: Ticket) -> Ticket:
        """A ticket of the map, or a pair at its usual value, as it is dealt under these rules.

        Tickets in views, offers, moves and events have been through this already.
        """
        for rule in self.hooks.get("ticket_value", ()):
            value = _call(rule, "ticket_value", board, ticket)
            if value is not None:
                if not _is_whole(value) or value < 0:
                    raise bad_answer(rule, "ticket_value", value, "a whole number of 0 or more, or None")
                ticket = replace(ticket, value=int(value))
        return ticket

    def bonuses(self, views: Sequence[Any]) -> list[int]:
        """Each seat's points, given every seat's view."""
        totals = [0] * len(views)
        for seat, view in enumerate(views):
            for rule, points in self.answers("bonus", view, views):
                if not _is_whole(points):
                    raise bad_answer(rule, "bonus", points, "a whole number or None")
                totals[seat] += int(points)
        return totals

    def ending(self, view: Any) -> str | None:
        """The name of the first rule that ends the game now."""
        return next((rule.name for rule, over in self.answers("is_over", view) if over), None)

    def answers(self, hook: str, *args: Any) -> Iterator[tuple[HouseRule, Any]]:
        """Each rule's answer in turn, unless it is None."""
        for rule in self.hooks.get(hook, ()):
            if (answer := _call(rule, hook, *args)) is not None:
                yield rule, answer

    def __hash__(self) -> int:
        """A user's rule may be a dataclass with no hash."""
        return hash(tuple(map(type, self)))

    def __reduce__(self) -> tuple[Any, ...]:
        """By value, so that a class from a notebook cell reaches another process."""
        import cloudpickle

        return _unpickled, (cloudpickle.dumps(tuple(self)),)

    def __deepcopy__(self, _memo: Any) -> HouseRules:
        return self


NO_HOUSE_RULES = HouseRules()


def _unpickled(rules: bytes) -> HouseRules:
    return HouseRules(pickle.loads(rules))


def _is_whole(number: Any) -> bool:
    return isinstance(number, Integral) and not isinstance(number, bool)


def _call(rule: HouseRule, hook: str, *args: Any) -> Any:
    try:
        return getattr(rule, hook)(*args)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)[1:]
        own = [frame for frame in frames if frame.filename == frames[0].filename]
        place = _place(own[-1].filename, own[-1].lineno) if own else _definition(rule, hook)
        cause = f"{type(error).__name__}: {error}".removesuffix(".")
        raise HouseRuleError(f"The house rule {rule.name} failed in {hook}{place}: {cause}.") from error


def bad_answer(rule: HouseRule, hook: str, answer: Any, wanted: str) -> HouseRuleError:
    place = _definition(rule, hook)
    return HouseRuleError(
        f"The house rule {rule.name} gave {answer!r:.80} from {hook}{place}. It must give {wanted}."
    )


def _definition(rule: HouseRule, hook: str) -> str:
    code = getattr(getattr(rule, hook), "__code__", None)
    return _place(code.co_filename, code.co_firstlineno) if code else ""


def _place(file: str, line: int | None) -> str:
    return f" ({Path(file).name}, line {line})"
