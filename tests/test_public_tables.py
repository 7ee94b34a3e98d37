"""The columns of every public DataFrame. Add to these lists; never take away."""

import pytest

import nbapp

RESULTS = "run seed seat bot score won finished turns moves tickets completed"
RAIL_RESULTS = "longest trains_left routes tickets_won tickets_lost longest_path network stations"
BUCKET_RESULTS = "travels countries_stolen countries_lost cards_stolen recycles draws traps countries"
QUICK = {"games": 1, "jobs": 1}


def dealt():
    return nbapp.new_game("solo", "classroom", seed=1, trains=6)


TABLES = {
    "best_possible": (
        lambda: nbapp.best_possible("classroom", trains=4),
        "board score bound proved routes tickets_won tickets_lost trains completed tracks",
    ),
    "blocker_forecast": (lambda: nbapp.blocker_forecast(dealt()), "city_a city_b chance low high of"),
    "compare": (
        lambda: nbapp.compare(nbapp.simulate("solo", "classroom", **QUICK)),
        "bot measure note deals mean low high difference difference_low difference_high",
    ),
    "event_table": (lambda: nbapp.event_table(dealt()).iloc[:, :7], "move type seat text turn city_a city_b"),
    "hint": (lambda: nbapp.hint(dealt()), "advice reason move"),
    "odds": (lambda: nbapp.odds("classroom"), "measure value low high exact"),
    "playtest": (
        lambda: nbapp.playtest("classroom", beside=None, **QUICK),
        "map players about name measure deals mean low high",
    ),
    "printed_tickets": (lambda: nbapp.printed_tickets("classroom"), "city_a city_b printed value"),
    "review": (
        lambda: nbapp.review(nbapp.play_out(dealt(), "novice"), games=4),
        "number played expected low high mistake cost cost_low cost_high advice reason move",
    ),
    "simulate": (
        lambda: nbapp.simulate("solo", "classroom", **QUICK),
        f"{RESULTS} {RAIL_RESULTS} seats game map players settings game_checksum",
    ),
    "simulate bucket": (
        lambda: nbapp.simulate("bucket", sweep={"hand_limit": [7]}, columns={"mine": repr}, **QUICK),
        f"{RESULTS} {BUCKET_RESULTS} seats game deck players settings hand_limit game_checksum mine",
    ),
    "ticket_advice": (
        lambda: nbapp.ticket_advice(dealt()),
        "rank tickets points lost trains at_least extra margin fits links move",
    ),
    "ticket_values": (lambda: nbapp.ticket_values("classroom"), "city_a city_b value valid"),
}
"""A named index comes first."""


@pytest.mark.parametrize(("make", "columns"), TABLES.values(), ids=TABLES)
def test_the_columns(make, columns):
    table = make()

    assert [*filter(None, table.index.names), *table.columns] == columns.split()
