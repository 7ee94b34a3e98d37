import random
import time

import pytest

import nbapp
from nbapp.errors import IllegalMove, InputError
from nbapp.games import record
from nbapp.session.shared import games, replica
from nbapp.session.shared import session as session_module
from nbapp.session.store import Store, StoreError
from tests.session.shared.tables import deal, device, play_to_the_end


def stored(id):
    return games.SharedGames(Store()).load(id)


def test_first_tickets_are_chosen_in_any_order_and_recorded_in_the_seats():
    id = deal("rdt", "ann", "planner", "bob")
    ann, bob = device(id, "ann"), device(id, "bob")
    assert (ann.my_turn, bob.my_turn) == (True, True)
    assert bob.view.offer == stored(id).view(2).offer != ann.view.offer
    bobs, anns = bob.moves()[-1], ann.moves()[0]
    with pytest.raises(IllegalMove):
        bob.play(anns)
    bob.play(bobs)
    bob = device(id, "bob")
    assert (bob.view.tickets, bob.view.offer) == (bobs.tickets, None)
    assert bob.why_not_act() == "Waiting for Ann to choose tickets."
    ann.refresh()
    assert ann.view.ticket_counts[2] == ann.move_number == 0
    ann.play(anns)
    assert stored(id).moves[::2] == [anns, bobs]
    bob.refresh()
    assert (ann.view.step, bob.why_not_act()) == ("turn", "Waiting for Ann.")


def test_a_move_is_taken_once_and_only_from_the_seat_that_owes_it():
    id = deal("classic", "ann", "bob")
    for name in ("ann", "bob"):
        (one := device(id, name)).play(one.moves()[0])
    first, second, draw = device(id, "ann"), device(id, "ann"), stored(id).move("draw")
    for other in ("bob", "stranger"):
        with pytest.raises(IllegalMove):
            device(id, other).replica.play(other, draw, 2)
    first.play(draw)
    with pytest.raises(IllegalMove, match="moved on"):
        second.play(draw)
    assert len(stored(id).moves) == second.move_number == 3


def test_a_move_that_cannot_be_saved_is_never_shown(monkeypatch):
    id = deal("bucket", "ann", "bob")
    mover = device(id, ["ann", "bob"][stored(id).seat])
    before, draw = mover.view, mover.moves()[0]

    def full(*_arguments):
        raise StoreError("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(mover.games, "put", full)
        with pytest.raises(StoreError):
            mover.play(draw)
    assert (mover.view, stored(id).moves) == (before, [])
    mover.play(draw)
    assert stored(id).moves == mover.game.moves == [draw]


def test_the_victim_of_a_steal_is_asked_even_with_no_trap_and_no_other_person():
    rng, asked = random.Random(0), 0
    ann = device(deal("bucket", "ann", "random", "random"), "ann")
    while ann.locked and not asked:
        ann.refresh()
        if ann.can_act:
            asked += ann.view.step == "answer" and len(ann.moves()) == 1
            ann.play(rng.choice(ann.moves()))
    assert asked


def test_nothing_is_given_away_before_the_end_and_everything_after():
    id = deal("classic", "ann", "bob")
    ann, bob, onlooker = (device(id, name) for name in ("ann", "bob", "eve"))
    assert ann.game.seed > 2**100
    assert (onlooker.view.seat, onlooker.view.offer, onlooker.moves()) == (None, None, [])
    for peek in (ann.undo, lambda: ann.look("all"), lambda: ann.view_of(1), lambda: ann.mark_practice("a")):
        with pytest.raises(InputError):
            peek()
    play_to_the_end(ann, bob, onlooker)
    assert (bob.seat_shown, bob.sees_all, onlooker.sees_all) == (1, True, True)
    assert list(bob.shared.scores) == [score["total"] for score in stored(id).scores()]
    moves = stored(id).moves
    bob.go(10)
    bob.play(next(move for move in bob.moves() if move != moves[10]))
    bob.refresh()
    assert (bob.move_number, stored(id).moves) == (11, moves)


def test_a_fault_in_a_bot_does_not_name_the_seed(monkeypatch):
    ann = device(deal("classic", "ann", "planner"), "ann")
    with monkeypatch.context() as patch:
        patch.setattr(replica.registry, "find_bot", lambda *_: lambda *_: 1 / 0)
        with pytest.raises(InputError) as refusal:
            ann.play(ann.moves()[0])
    assert str(ann.game.seed) not in str(refusal.value)
    ann.refresh()
    assert ann.why_not_act() is None


def test_bots_are_left_to_the_mover_until_its_kernel_falls_silent(monkeypatch):
    id = deal("classic", "ann", "planner", "bob")
    ann, bob = device(id, "ann"), device(id, "bob")
    bob.play(bob.moves()[0])
    ann.replica.play("ann", ann.moves()[0], 0)  # and its kernel dies
    for _ in range(3):
        bob.refresh()
    assert (bob.move_number, bob.why_not_act()) == (1, "Red is thinking…")
    later = time.monotonic() + session_module.TAKE_OVER_SECONDS
    monkeypatch.setattr(time, "monotonic", lambda: later)
    bob.refresh()
    ann.replica.play_bots()  # too late
    assert len(stored(id).moves) == len(ann.game.moves) == bob.move_number == 3


@pytest.mark.parametrize(("game", "seed"), [("classic", 1), ("rdt", 2), ("bucket", 3)])
def test_stale_tabs_reloads_and_failed_writes_at_random_moments_lose_and_double_nothing(
    game, seed, monkeypatch
):
    """The store must end with just the moves that were accepted, and the bots' own answers to them."""
    monkeypatch.setattr(session_module, "TAKE_OVER_SECONDS", 0)
    rng, id = random.Random(seed), deal(game, "ann", "planner", "bob", turn_limit=45)
    tabs = [device(id, name) for name in ("ann", "ann", "bob", "bob", "eve")]
    accepted, refused, put = {0: [], 2: []}, 0, games.SharedGames.put

    class KilledError(BaseException):
        pass

    def put_or_die(self, shared):
        if rng.random() < 0.1:
            raise KilledError
        result = put(self, shared)
        if tab.seat is not None and choice:
            accepted[tab.seat].append(choice.pop())
        return result

    monkeypatch.setattr(games.SharedGames, "put", put_or_die)
    while any(tab.locked for tab in tabs):
        tab, choice = tabs[place := rng.randrange(len(tabs))], []
        try:
            if tab.locked and tab.can_act:
                choice.append(rng.choice(tab.moves()))
                tab.play(choice[0])
            else:
                tab.refresh()
        except IllegalMove:
            refused += 1
        except KilledError:
            tabs[place] = device(id, tab.visitor)
    final = stored(id)
    again = nbapp.new_game(
        game, **{final.variant.material: final.material}, players=3, seed=final.seed, turn_limit=45
    )
    while not again.over:
        if again.seat == 1:
            replica.registry.play_move(again, nbapp.find_bot("planner", again.variant.engine))
        else:
            again.play(accepted[again.seat].pop(0))
    assert (again.moves, accepted) == (final.moves, {0: [], 2: []})
    assert {record.dumps(tab.game) for tab in tabs} == {record.dumps(final)}
    assert refused
