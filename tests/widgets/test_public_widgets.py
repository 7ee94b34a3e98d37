"""The five widgets, as a notebook uses them."""

import ipywidgets
import networkx as nx
import plotly.graph_objects as go
import pytest

import nbapp
from nbapp.folders import home
from nbapp.widgets import HtmlView
from tests.page import Page, send


@pytest.fixture(scope="module")
def solo():
    return nbapp.play_out(nbapp.new_game("solo", "classroom", seed=1), "planner")


def build(name, solo):
    return getattr(nbapp, name)(
        {"BoardView": "usa", "TicketExplorer": "usa", "SettingsForm": "rdt"}.get(name, solo)
    )


def shown(widget):
    page = Page(widget)
    return [view.html for view in page.widgets(HtmlView)], [
        board._marks for board in page.widgets(nbapp.BoardView)
    ]


@pytest.mark.parametrize(
    ("name", "trait", "value", "cause"),
    [
        ("BoardView", "selected", ("Bostn",), "Did you mean 'Boston'"),
        ("BoardView", "selected", "Boston", "a tuple of city names"),
        ("BoardView", "value", [3], "no city"),
        ("BoardView", "highlight", [("Boston", "Denver")], "no route Boston–Denver"),
        ("BoardView", "highlight", ("Denver", "Omaha"), "a list of pairs"),
        ("BoardView", "overlay", ["line"], "Plotly traces"),
        ("BoardView", "most_selected", -1, "at least 0"),
        ("GameView", "playing", "yes", "True or False"),
        ("SettingsForm", "deck", "bucket-list", "is played with a map"),
        ("BoardView", "map", "narnia", "no map or file called 'narnia'"),
        ("BoardView", "map", None, "a bundled name"),
        ("BoardView", "game", nbapp.new_game("bucket"), "Bucket List has no board"),
        ("GameView", "move_number", 999, "from 0 to"),
        ("GameView", "move_number", 1.5, "a whole number"),
        ("GameView", "viewer", 3, "'own', 'all', 'none' or seat 0"),
        ("GameView", "game", "solo", "a game from new_game"),
        ("TicketExplorer", "cities", ("Boston", "Denver", "Miami"), "at most 2"),
        ("TicketExplorer", "count_by", "miles", "'spaces' or 'links'"),
        ("BlockerView", "block_number", 0, "from 1 to"),
        ("BlockerView", "stage", 99, "from 0 to"),
        ("BlockerView", "game", nbapp.new_game("rdt"), "Only a solo game"),
        ("SettingsForm", "value", {"trians": 3}, "Did you mean 'trains'"),
        ("SettingsForm", "value", {"trains": -3}, "a whole number from"),
        ("SettingsForm", "game", "chess", "no game called 'chess'"),
    ],
)
def test_a_bad_value_says_why_and_changes_nothing(name, trait, value, cause, solo):
    widget = build(name, solo)
    before = getattr(widget, trait), shown(widget)
    with pytest.raises(nbapp.InputError, match=f"(?s)^{trait}: .*{cause}"):
        setattr(widget, trait, value)
    assert (getattr(widget, trait), shown(widget)) == before


@pytest.mark.parametrize("name", ["BoardView", "GameView", "TicketExplorer", "BlockerView", "SettingsForm"])
def test_each_works_with_interact_and_refuses_a_misspelt_attribute(name, solo):
    widget, heard = build(name, solo), []
    ipywidgets.interactive(lambda chosen: heard.append(chosen), chosen=widget)
    trait, value, expected = {
        "BoardView": ("selected", ["Boston"], ("Boston",)),
        "GameView": ("move_number", 3, 3),
        "TicketExplorer": ("cities", ("Boston", "Duluth"), 10),
        "BlockerView": ("block_number", 2, 2),
        "SettingsForm": ("value", {"trains": "30"}, {"trains": 30}),
    }[name]
    setattr(widget, trait, value)
    assert heard[-1] == expected
    with pytest.raises(TypeError, match="attribute called 'colour'"):
        type(widget)(
            solo
            if hasattr(widget, "on_move") or name == "BlockerView"
            else "rdt"
            if name == "SettingsForm"
            else "usa",
            colour=1,
        )


def test_a_board_and_an_explorer_are_linked_both_ways():
    usa = nbapp.load_map("usa")
    board, explorer, clicks = nbapp.BoardView(usa), nbapp.TicketExplorer(usa), []
    ipywidgets.link((board, "selected"), (explorer, "cities"))
    board.on_city_click(clicks.append)
    board.on_track_click(clicks.append)
    Page(board).click_city("Miami").click_city("Seattle").click_track(usa.tracks[3])
    assert clicks == ["Miami", "Seattle", usa.tracks[3]]
    assert explorer.value == nx.shortest_path_length(usa.graph, "Miami", "Seattle", weight="spaces")
    Page(explorer).choose("To", "Boston")
    assert board.selected == ("Miami", "Boston")
    Page(board).click_city("Denver")
    assert (explorer.cities, explorer.value, explorer.paths) == (("Denver",), None, ())


def test_a_fault_in_a_users_callback_shows_on_the_board():
    board = nbapp.BoardView("usa")
    board.on_city_click(lambda city: 1 / 0)
    send(board, {"city": "Boston"})
    assert "ZeroDivisionError: division by zero (test_public_widgets.py, line" in board._error


def test_a_board_follows_its_game_and_a_new_map_clears_what_was_on_the_old(solo):
    board = nbapp.BoardView(game=solo.at(0), selected=["Ash"], overlay=go.Scatter(x=[1], y=[1]))
    empty = board._marks
    board.game = solo
    assert (board._marks != empty, board.selected) == (True, ("Ash",))
    board.map = "usa"
    assert (board.game, board.selected, board._marks, board._overlay) == (None, (), [], [])


def test_a_stepper_and_its_page_follow_each_other(solo):
    stepper, slider = nbapp.GameView(solo), ipywidgets.IntSlider(max=len(solo.moves))
    page = Page(stepper)
    ipywidgets.link((slider, "value"), (stepper, "move_number"))
    slider.value = 4
    assert page.text(".bl-move-number") == f"Move 4 of {len(solo.moves)}"
    page.press("Next move")
    stepper.playing = True
    page.run_timers().press("Pause").choose("Whose cards to see", "Cards: nobody’s")
    assert (slider.value, stepper.playing, stepper.viewer) == (6, False, "none")
    stepper.viewer = 0
    assert page.text(".bl-hand h3") == "Blue’s hand"
    assert solo.over


def test_a_stepper_takes_another_game_with_a_move_of_that_game(solo):
    stepper, bucket = (
        nbapp.GameView(solo),
        nbapp.play_out(nbapp.new_game("bucket", players=4, seed=1), "planner"),
    )
    with stepper.hold_trait_notifications():
        stepper.game, stepper.move_number, stepper.viewer = bucket, len(solo.moves) + 1, 3
    assert (stepper.move_number, stepper.viewer) == (len(solo.moves) + 1, 3)
    assert Page(stepper).text(".bl-move-number") == f"Move {len(solo.moves) + 1} of {len(bucket.moves)}"
    stepper.game = solo
    assert (stepper.move_number, stepper.viewer) == (len(solo.moves), "own")


def test_moves_on_the_page_are_made_in_the_game_and_saved_nowhere():
    game, heard = nbapp.new_game("solo", seed=1), []
    stepper = nbapp.GameView(game)
    stepper.on_move(heard.append)
    page = Page(stepper).press("Keep 3").act("draw_card").press("Previous move")
    assert heard == game.moves == [game.moves[0], game.move("draw")]
    game.play(game.move("draw"))
    stepper.refresh()
    assert (page.text(".bl-move-number"), home().exists()) == ("Move 3 of 3", False)


def test_a_game_and_a_map_show_themselves(solo):
    assert "application/vnd.jupyter.widget-view+json" in solo._repr_mimebundle_()
    assert "application/vnd.jupyter.widget-view+json" in solo.material._repr_mimebundle_()


def test_the_blocker_goes_from_block_to_block(solo):
    blocker, blocks = nbapp.BlockerView(solo), [event for event in solo.events if event["type"] == "block"]
    page = Page(blocker).press("Next block")
    assert (blocker.block_number, blocker.block) == (2, blocks[1])
    assert page.text("[aria-pressed=true] strong") == "Blocked."
    blocker.stage = 0
    assert page.text("[aria-pressed=true]") == f"Ticket. Black drew {'–'.join(blocks[1]['ticket'])}."
    assert page.act("show_stage", 1).widget.stage == 1
    blocker.game = solo.at(0)
    assert (blocker.block_number, blocker.block, page.text("strong")) == (0, None, "No block yet")


def test_a_form_words_a_zero_that_is_not_none_and_puts_idle_settings_last():
    page = Page(nbapp.SettingsForm("solo")).press("More settings")
    fields = [attributes for _, attributes in page.elements("input, select")]
    black = next(field for field in fields if field.get("aria-label") == "Black's trains")
    assert (black["value"], black["placeholder"]) == ("", "as many as yours")
    assert fields[-1]["aria-label"] == "A dead deal is"
    assert page.fill("Black's trains", "20").widget.value == {"black_trains": 20}
    assert page.fill("Black's trains", "").widget.value == {}


def test_a_form_keeps_only_what_differs_and_shows_a_maps_own_settings():
    form = nbapp.SettingsForm("rdt", "classroom")
    page = Page(form).press("More settings").fill("Trains", "45").tick("Four-card rule", False)
    assert form.value["trains"] == 45
    assert "trains" not in page.fill("Trains", "20").widget.value
    form.map = "usa"
    assert page.elements("[aria-label=Trains]")[0][1]["value"] == "45"
    form.value = {"trains": 12}
    assert page.elements("[aria-label=Trains]")[0][1]["value"] == "12"
    form.game = "bucket"
    assert form.value == {}
