"""Writing a game to the store as it is played."""

from nbapp.english import count
from nbapp.session import bests
from nbapp.session.game_session import GameSession
from nbapp.session.store import SaveRef
from nbapp.session.visitor_data import VisitorData

REPLAYED = "a deal already played"


class Autosave:
    """The store counts each visitor's games on a deal: a second one, in any tab, makes both practice."""

    def __init__(self, data: VisitorData, session: GameSession, ref: SaveRef | None, kept: bool) -> None:
        """A game that is already `kept` is not written until it changes: another tab may be playing it."""
        self.data, self.session, self.ref = data, session, ref
        self._deal = f"{session.game.material.digest} {session.game.seed}"
        self._first_bots, self._comments = self._bots(), session.comments
        self._written = self._progress() if kept else None
        self._counted = ref is not None

    def _progress(self) -> object:
        session, history = self.session, self.session.game.history
        return history.head.id, len(history.nodes), session.practice, self._bots(), session.comments

    def _bots(self) -> list[str | None]:
        """Of the seats, only these count: a player who is renamed does not make it another game."""
        return [seat.bot for seat in self.session.seats]

    def save(self) -> None:
        """A failure leaves the changes to be written by the next call."""
        session = self.session
        if self._progress() != self._written:
            if self._bots() != self._first_bots:  # a person took a bot's seat: the bots' game is kept too
                self.ref, self._first_bots = None, self._bots()
            with session.hold_trait_notifications():
                self._check_deal()
                if self.data.flush():
                    self.data.attempt(self._write, None)
        session.verdict = bests.judge(self.data, session)

    def _check_deal(self) -> None:
        session = self.session
        if not self._counted:
            self._counted = True
            if self._count_game() > 1 and not session.practice:
                session.practice = (REPLAYED,)
        elif session.game.players == 1 and not (session.practice or self._ended_before):
            session.practice = ("a second game on this deal",) if self._games_on_deal() > 1 else ()

    @property
    def _ended_before(self) -> bool:
        """Whether the first line's end has been saved already, and so has been judged."""
        tip = self.session.line[0].tip()
        return self.session.seat_to_move(tip) is None and self.ref is not None and tip.id <= self.ref.moves

    def _games_on_deal(self) -> int:
        return int(self.data.get("deal", self._deal) or 0)

    def _count_game(self) -> int:
        self.data.put("deal", self._deal, games := self._games_on_deal() + 1)
        return games

    def _write(self) -> None:
        session, store, visitor = self.session, self.data.store, self.data.id
        new_header = session.comments != self._comments
        ref = store.save_game(visitor, self.ref, session.game, summary(session), session.practice, new_header)
        if ref is None and self.ref:  # it has changed in another tab: keep both games
            still_there = store.moves_after(visitor, self.ref) is not None
            reason = "a deal played in two tabs" if still_there else "its deletion in another tab"
            session.practice = tuple(dict.fromkeys([*session.practice, reason]))
            self._count_game()
            ref = store.save_game(visitor, None, session.game, summary(session), session.practice)
        self.ref, self._written, self._comments = ref, self._progress(), session.comments


def summary(session: GameSession) -> str:
    """'Classic, USA: Blue 98, Red (planner) 114'."""
    game = session.game
    who = [f"{seat.name} ({seat.bot})" if seat.bot else seat.name for seat in game.seats]
    if game.over:
        who = [f"{name} {score['total']}" for name, score in zip(who, game.scores(), strict=True)]
    parts = [f"{game.variant.title}, {game.material.name}: {', '.join(who)}"]
    if not game.over:
        parts.append(f"{count(game.turns, 'turn')} in")
    if bests.changed_settings(game):
        parts.append("changed settings")
    parts += game.house_rules.names
    return "; ".join([*parts, *session.practice[:1]])
