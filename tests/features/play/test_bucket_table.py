from argparse import Namespace
from dataclasses import replace

import pytest

import nbapp
from nbapp.cli.commands import check
from nbapp.features.play.bucket import surface
from nbapp.features.play.bucket.cards import scenery, short_names
from nbapp.features.play.bucket.draft import BucketDraft
from nbapp.features.play.bucket.prompt import prompt
from nbapp.games.bucket.deck import Card, Deck
from nbapp.games.bucket.moves import Allow, Recycle, StealCard, StealCountry
from nbapp.games.bucket.moves import DrawCard as Draw
from nbapp.games.bucket.words import describe, purpose
from nbapp.games.bucket.writing import deck_workbook
from nbapp.games.history import History
from nbapp.session.game_session import GameSession
from tests.games.bucket.tables import CARDS, COUNTRIES, DECK, play, table

NAMES = ["Ann", "Bo"]
STEAL = StealCountry("Peru", pay=("Map", "Oar"))


def session_at(state, bots=()):
    state.start = lambda chance: []
    game = nbapp.new_game("bucket", deck=DECK, players=2)
    game.history = History(state, 0)
    game.seats = [
        replace(s, name=NAMES[i], bot="planner" if i in bots else None) for i, s in enumerate(game.seats)
    ]
    session = GameSession(game)
    session.take_screen()
    return session


def test_items_with_no_drawing_have_different_short_names():
    names = [
        "Sunglasses",
        "Sunscreen",
        "Travel Guide",
        "Travel Pillow",
        "Travel Guides",
        "Trav",
        "TraG",
        "T rav",
    ]
    labels = short_names(Deck("Alike", COUNTRIES, [*CARDS, *(Card(name, "item") for name in names)]))
    assert len({labels[name] for name in names}) == len(names)
    assert (labels["Sunglasses"], labels["Sunscreen"], max(map(len, labels.values()))) == ("Sung", "Suns", 4)


def test_a_countrys_picture_does_not_depend_on_its_items():
    assert scenery(COUNTRIES[0]) == scenery(replace(COUNTRIES[0], items=("Skis", "Hat", "Oar")))


@pytest.mark.parametrize(
    ("held", "people", "specials", "move"),
    [
        ("Hat", 1, True, Allow()),
        ("Mouse Trap", 1, True, None),
        ("Hat", 2, True, None),
        ("Hat", 2, False, Allow()),
    ],
)
def test_a_victim_is_asked_only_if_the_answer_or_the_asking_matters(held, people, specials, move):
    state = table("Map, Oar", held, owned=["", "Peru"], special_items=specials)
    assert state.forced_move(people) is None
    play(state, STEAL)
    assert state.forced_move(people) == move


def test_a_lone_person_is_told_of_a_steal_and_undo_passes_over_it():
    session = session_at(table("Hat", "Map, Oar", owned=["Peru, Mali", ""], top=None), bots=[1])
    session.play(Draw())
    assert [node.move.kind for node in session.line[1:4]] == ["draw", "steal_country", "allow"]
    assert "Bo stole Peru from you." in prompt(BucketDraft(session))
    session.go(2)
    assert surface.lanes(BucketDraft(session)).count("bk-threatened") == 1
    session.go(3)
    session.undo()
    assert session.cursor.depth == 0


def test_a_tie_is_no_longer_news_once_it_is_broken():
    state = table("Hat, Thai", "Map, Oar", owned=["", "Mali"])
    state.unvisited = []
    session = session_at(state, bots=[1])
    session.play(session.moves()[0])
    assert {"tie", "end"} <= {event["type"] for event in BucketDraft(session).news}
    assert "play goes on" not in surface.hand(BucketDraft(session))


def test_the_result_of_a_steal_starts_with_the_victim_whose_move_it_is():
    state = table("Map, Oar", "Hat", owned=["", "Peru"])
    play(state, STEAL)
    assert describe(play(state, Allow())[0], NAMES) == "Bo did not stop the steal, and lost Peru to Ann."


def test_a_hint_says_what_the_move_is_for():
    view = table("Knife, Ski, Thai", "Hat", discards="Oar", owned=["", "Peru"]).view(0, ())
    assert "Oar counts towards Fiji and Peru." in purpose(Recycle("Oar", pay=("Knife", "Ski")), view, NAMES)
    assert "It rids you of Knife" in purpose(StealCard(1, pay=("Knife",)), view, NAMES)


def test_check_reads_a_deck_as_a_deck(tmp_path, capsys):
    (path := tmp_path / "ours.xlsx").write_bytes(deck_workbook(DECK))
    check.run(Namespace(map=str(path), json=False))
    assert capsys.readouterr().out.split()[:5] == ["Tiny", "countries", "3", "cards", str(len(DECK.copies()))]
