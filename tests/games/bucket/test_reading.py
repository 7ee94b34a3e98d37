import io
import pickle
import re

import openpyxl
import pandas as pd
import pytest

import nbapp
from nbapp.folders import bundled
from nbapp.formats.tables import Upload
from nbapp.games.bucket.deck import EFFECTS, KINDS, Deck
from nbapp.games.bucket.reading import is_deck, read_deck
from nbapp.games.bucket.writing import deck_workbook

COUNTRIES = """name,lat,lon,item1,item2,item3
Fiji,-18,178,Hat,Map,Oar
Mali,13,-8,Hat,Ski,Tea
"""
CARDS = """name,kind,count,effect,amount,country,lat,lon
Hat,item,2
Map,item,1
Oar,item,1
Ski,item,1
Tea,item,1
Fijian,passport,1,,,Fiji
Thai,passport,1,,,Thailand,14,100
"""


def read(countries=COUNTRIES, cards=CARDS):
    return read_deck([Upload("countries.csv", countries.encode()), Upload("cards.csv", cards.encode())])


def test_the_stand_in_deck_says_that_it_is_one_and_has_no_slips():
    deck = nbapp.load_deck()
    assert (deck.name, deck.stand_in, deck.warnings) == ("Stand-in deck", True, [])
    assert pickle.loads(pickle.dumps(deck)) == Deck.from_data(deck.to_data()) == deck


def test_loading_a_doubtful_deck_is_not_silent(tmp_path, caplog):
    (tmp_path / "countries.csv").write_text(COUNTRIES)
    (tmp_path / "cards.csv").write_text(CARDS + "".join(f"Kite {n},item,1\n" for n in range(6)))
    nbapp.load_deck()
    assert not caplog.messages

    nbapp.load_deck(tmp_path)

    assert caplog.messages[0] == "Warning: No country needs Kite 0."
    assert caplog.messages[5:] == ["Warning: 2 more, which `branchline check` lists."]


def test_the_workbook_can_be_edited_and_played_and_is_then_no_longer_the_stand_in(tmp_path):
    data = deck_workbook(nbapp.load_deck())
    assert read_deck(Upload("mine.xlsx", data)) == (nbapp.load_deck(), [])
    book = openpyxl.load_workbook(io.BytesIO(data))
    book["countries"].append(["Côte d'Ivoire", 6.8, -5.3, "guitar", "TENT", "Camera"])
    book.save(path := tmp_path / "mine.xlsx")
    game = nbapp.play_out(nbapp.new_game("bucket", deck=path, seed=1), "planner")
    assert (game.material.name, game.material.stand_in, game.finished) == ("mine", False, True)
    assert game.material.countries["Côte d'Ivoire"].items == ("Guitar", "Tent", "Camera")
    game.save(tmp_path / "game.json")
    path.unlink()
    assert nbapp.load_game(tmp_path / "game.json").events == game.events


def test_a_name_that_looks_like_a_formula_stays_text():
    deck = read(COUNTRIES.replace("Mali", "=1+1")).deck
    data = deck_workbook(deck)
    assert openpyxl.load_workbook(io.BytesIO(data))["countries"]["A2"].data_type == "s"
    assert read_deck(Upload("upload.xlsx", data)).deck == deck


def test_a_passport_takes_its_position_from_the_deck_unless_it_has_its_own():
    cards = read().deck.cards
    assert [(cards[name].lat, cards[name].lon) for name in ("Fijian", "Thai")] == [(-18, 178), (14, 100)]


def test_cards_can_be_typed_as_they_are_printed():
    more = "Mousetrap,Special item,1\nCivil Unrest,Event,1\nStrike,event,1,Miss a turn\nPassport,passport,1,,,mali\n"
    cards = read(cards=CARDS + more + "Hiker,character,1\nSpare,item,0\n").deck.cards
    effects = [(cards[name].effect, cards[name].amount) for name in ("Mousetrap", "Civil Unrest", "Strike")]
    assert effects == [("trap", 0), ("shuffle", 0), ("miss", 1)]
    assert cards["Passport (mali)"].lat == 13
    assert not {"Hiker", "Spare"} & cards.keys()


@pytest.mark.parametrize(
    "place", ["-18.5;178.25", "-18,5;178,25", "18.5 S;178.25° E", "18°30′S;178°15'00\"e"]
)
def test_positions_are_read_as_people_write_them(place):
    fiji = read(COUNTRIES.replace(",", ";").replace("-18;178", place)).deck.countries["Fiji"]
    assert (fiji.lat, fiji.lon) == (-18.5, 178.25)


def test_slips_that_leave_a_deck_playable_are_warnings():
    assert read(COUNTRIES.replace("Ski", "Skl"), CARDS + "Gale,event,1\n").warnings == [
        "cards.csv, row 9: Gale has no effect, so it does nothing.",
        "Mali needs Skl, which is not an item of this deck. Did you mean 'Ski'?",
        "No country needs Ski.",
        "With 2 passports, at most 2 can play.",
    ]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Hat,Ski,Tea", "Hats,Net,Rod", "countries.csv, row 3: Nobody could travel to Mali"),
        ("Hat,Ski,Tea", "Hat,hat,Tea", "row 3: Mali needs three different items"),
        ("Mali,13", "Mali,113", "row 3: lat should be a number from -90 to 90"),
        ("Mali,13", "Mali,13 E", "row 3: lat should be a number"),
        ("Mali,13", "FIJI,13", "row 3: FIJI is also in row 2"),
        ("Thai,passport,1", "Thai,passport,0", "2 players need 2 passports, and the deck has 1"),
        ("Hat,item,2", "Hat,item,1", "takes 6 cards, and the deck has 5"),
        ("Hat,item,2", "Hat,item,1000", "at most 1,000 cards"),
        ("Hat,item,2", "Hat,iten,2", "Did you mean 'item'?"),
        ("Hat,item,2", "Hat,item,2,draw", "Only a special item or an event has an effect"),
        ("Hat,item,2", "Hat,item,2\nGale,event,1,trap", "cards.csv, row 3: effect should be"),
        ("Hat,item,2", "Hat,item,2\nGale,event,1,draw,9", "amount should be a whole number from 1 to 7"),
        ("Thailand,14,100", "Thailand", "so its passport needs a lat and a lon"),
    ],
)
def test_a_deck_that_cannot_be_played_is_refused_with_the_place_and_the_reason(old, new, message):
    with pytest.raises(nbapp.InputError, match=re.escape(message)):
        read(COUNTRIES.replace(old, new), CARDS.replace(old, new))


def test_a_deck_whose_tie_could_never_be_broken_is_refused():
    with pytest.raises(nbapp.InputError, match="A tie could never be broken"):
        read(COUNTRIES.replace("Map,Oar", "Net,Rod").replace("Ski,Tea", "Net,Rod"))


def test_a_missing_or_empty_table_is_named():
    with pytest.raises(nbapp.InputError, match="There is no table of cards"):
        read_deck(Upload("countries.csv", COUNTRIES.encode()))
    with pytest.raises(nbapp.InputError, match="The table of cards is empty"):
        read(cards=CARDS.splitlines()[0])


def test_a_deck_too_small_for_the_table_or_the_settings_is_refused():
    deck = read(cards=CARDS.replace("Hat,item,2", "Hat,item,1\nKnife,forbidden,1")).deck
    with pytest.raises(nbapp.InputError, match="3 players need 3 passports"):
        nbapp.new_game("bucket", deck=deck, players=3)
    with pytest.raises(nbapp.InputError, match="takes 6 cards, and the deck has 5"):
        nbapp.new_game("bucket", deck=deck, forbidden_items=False)


def test_a_stored_deck_is_checked_like_any_other():
    data = nbapp.load_deck().to_data()
    data["cards"][0]["count"] = -1
    with pytest.raises(nbapp.InputError, match="The count of Australian Passport"):
        Deck.from_data(data)


@pytest.mark.parametrize(
    ("row", "warning"),
    [
        ("Malian,passport,1,,,mali,-18,178", "km from Mali. Empty its lat and lon"),
        ("Irish,passport,1,,,Ireland,-18,178", "Irish is from Ireland, but has the lat and lon of Fiji."),
        ("Knife,forbidden,900", "900 forbidden cards outnumber the 6 items"),
        ("Gale,event,7,miss", "Gale has a count of 7."),
        ("Kite,forbidden,1,,3,Mali", "Not read: the country and amount of Kite"),
        ("Coin,special,1", "Coin has no effect"),
    ],
)
def test_a_doubtful_card_gets_one_warning(row, warning):
    (found,) = (text for text in read(cards=CARDS + row).warnings if "can play" not in text)
    assert warning in found


def test_the_workbook_explains_every_effect_and_offers_lists():
    book = openpyxl.load_workbook(io.BytesIO(deck_workbook(read().deck)))
    cards = book["cards"]
    lists = {
        cards[f"{str(rule.sqref)[0]}1"].value: set(rule.formula1.strip('"').split(","))
        for rule in cards.data_validations.dataValidation
    }
    assert lists == {"kind": set(KINDS), "effect": {*EFFECTS["special"], *EFFECTS["event"]}}
    assert {f"effect: {effect}" for effect in lists["effect"]} <= {cell.value for cell in book["notes"]["A"]}


def test_a_deck_can_be_two_dataframes():
    tables = {
        name: pd.read_csv(io.StringIO(text)) for name, text in (("countries", COUNTRIES), ("cards", CARDS))
    }
    assert nbapp.load_deck(tables).digest == read().deck.digest


def test_a_column_or_a_setting_that_is_not_read_is_named_even_in_a_refusal():
    files = {
        "countries.csv": COUNTRIES,
        "cards.csv": CARDS.replace("Hat,item,2", "Hat,item,1"),
        "deck.toml": "size = 3",
    }
    files["cards.csv"] = files["cards.csv"].replace("effect", "efect")
    with pytest.raises(nbapp.InputError, match=r"(?s)takes 6 cards.*'efect'. Did you mean 'effect'.*'size'"):
        read_deck([Upload(name, text.encode()) for name, text in files.items()])


def test_a_deck_is_told_from_a_map():
    assert is_deck(Upload("deck.xlsx", deck_workbook(read().deck)))
    assert not is_deck(Upload("routes.csv", b"city_a,city_b,length\nAsh,Elm,1"))
    assert not is_deck("no such file.xlsx")


def test_a_program_that_names_no_deck_keeps_the_first_stand_in_and_a_copy_of_either_keeps_its_name():
    assert nbapp.new_game("bucket").material is nbapp.load_deck() is nbapp.load_deck("bucket-list")
    assert set(nbapp.simulate("bucket", games=1, bots="random").deck) == {"bucket-list"}
    tour = nbapp.load_deck("world-tour")
    assert (tour.stand_in, tour.warnings) == (True, [])
    assert nbapp.load_deck(bundled("maps") / "world-tour") is tour
