"""Every line of play that a guide allows, against the rules that it needs and the facts that it states."""

import re
from functools import cache

import networkx as nx
import pytest

from nbapp.features.play.learn.guided_game import GuidedGame
from nbapp.features.play.learn.scripts import SCRIPTS
from nbapp.games.game import new_game
from tests.features.play.learn.following import allowed, walk

every_game = pytest.mark.parametrize("name", SCRIPTS)


def words(guided):
    return " ".join([*guided.news, *guided.rules, guided.stage.say, guided.stage.ask])


@cache
def steps(name):
    """(before, after) for everything that a learner is allowed to do."""
    found, waiting = [], [GuidedGame(SCRIPTS[name])]
    while waiting:
        before = waiting.pop()
        assert allowed(before), f"Stuck at stage {before.index + 1}"
        for move in allowed(before):
            after = GuidedGame(before.script, before.entries)
            after.enter(move)
            found.append((before, after))
            waiting += [after] * (not after.game.over)
    return found


@every_game
def test_every_line_passes_through_every_stage_to_a_real_end_in_few_words(name):
    script = SCRIPTS[name]
    for before, after in steps(name):
        assert len(words(before)) <= 300  # what a phone has room for
        assert not after.game.over or (after.game.finished and before.stage is script.stages[-1])
        held_back = before.stage.wanted and any(map(before.objection, before.game.legal_moves()))
        assert before.stage.why or not held_back


@every_game
def test_a_slow_reader_needs_less_than_ten_minutes(name):
    """At 100 words a minute, and ten seconds for each click."""
    assert sum(len(words(guided).split()) / 100 + len(clicks) / 6 for guided, clicks in walk(name)) < 10


def graph(board):
    return nx.Graph((*track.cities, {"weight": track.spaces}) for track in board.tracks)


def rail_rules(event, game):
    """The rules without which an event would make no sense."""
    own, solo = event.get("seat") == 0, game.name == "solo"
    match event["type"]:
        case "keep":
            first = game.turns == 0
            made = any(ticket["kind"] == "random" for ticket in event["tickets"])
            yield from ["goal", "ticket", *["first_tickets"] * first]
            yield from ["pairing", "valid", "value", *["first_pairs"] * first] * made
        case "offer":
            yield "more_pairs" if event["pairs"] else "more_tickets"
        case "claim":
            yield from ["turn", "pay", "points", *["owner"] * (not solo)]
            yield from ["grey"] * (event["colour"] == "grey") + ["wild"] * ("locomotive" in event["paid"])
            if len(game.material.link(*event["cities"]).tracks) > 1:
                yield "open_double" if solo else "double"
        case "take" | "draw":
            yield from ["turn", *["draw"] * own]
            yield from ["wild", "face_up_locomotive"] * (
                event["type"] == "take" and event["card"] == "locomotive"
            )
        case "block":
            board = graph(game.material)
            longer = nx.path_weight(board, event["path"], "weight") > distance(game, event["ticket"])
            yield from ["block", *["open_double"] * event["twin_open"], *["next_path"] * longer]
            yield from filter(None, [event["fallback"]])
        case "end":
            yield from ["alone", "sudden_end"] if solo else ["winner", "last_round"]
            yield from ["tie_break"] * (len(set(event["totals"])) < len(event["totals"]))
            for score in game.scores():
                yield from ["longest"] * bool(score["longest_path"]) + ["network"] * bool(score["network"])
        case "reshuffle" if event["deck"] != "train":
            pass  # it changes nothing that a player does
        case other:
            yield other


def bucket_rules(event, game):
    match event["type"]:
        case "travel":
            yield from ["goal", "turn", "travel"]
        case "draw":
            yield {"action": "draw", "bonus": "bonus", "effect": "event"}.get(event["why"], "empty_hand")
        case "steal":
            yield "steal_country" if event["country"] else "steal_card"
            yield from ["forbidden"] * any(
                game.material.cards[card].kind == "forbidden" for card in event["paid"]
            )
        case "end":
            yield "goal"
        case "reveal" | "stolen_card" | "stolen_country":
            pass  # each is the rest of a travel or a steal
        case other:
            yield {"discard": "hand_limit", "use": "special"}.get(other, other)


NEVER_MET = {"bucket": {"tie", "event", "hand_limit", "special", "empty_hand"}}
"""Stated for the sake of a real game."""


@every_game
def test_every_rule_is_stated_before_it_is_needed(name):
    script, met = SCRIPTS[name], set()
    for before, after in steps(name):
        stated = {rule for stage in script.stages[: before.index + 1] for rule in stage.rules}
        events = after.game.events[len(before.game.events) :]
        rules_of = bucket_rules if name == "bucket" else rail_rules
        needed = {rule for event in events for rule in rules_of(event, after.game)}
        assert needed <= stated, f"Stage {before.index + 1}"
        met |= needed
    assert {rule for stage in script.stages for rule in stage.rules} - met == NEVER_MET.get(name, set())


def distance(game, towns):
    return nx.shortest_path_length(graph(game.material), *towns, "weight")


def missing(game, ticket, also=()):
    """The trains that would join two towns, and the routes, from the events alone."""
    board = graph(game.material)
    for event in game.events:
        if event["type"] == "claim" and event["seat"] == 0:
            board.add_edge(*event["cities"], weight=0)
        elif event["type"] == "claim" or (event["type"] == "block" and not event["twin_open"]):
            board.remove_edge(*event["cities"])
    board.add_edges_from((route.split("–") for route in also), weight=0)
    trains, path = nx.single_source_dijkstra(board, *ticket.split("–"))
    return trains, {"–".join(sorted(ends)) for ends in nx.utils.pairwise(path) if board.edges[ends]["weight"]}


def names(tickets):
    return ["–".join(ticket.cities) for ticket in tickets]


def ahead(guided):
    """The game after the move that is asked for."""
    following = GuidedGame(guided.script, guided.entries)
    following.enter(allowed(guided)[0])
    return following.game


def facts(guided):
    """A pattern for each kind of statement about the position, and what makes it true."""
    game, view = guided.game, guided.game.view(0)
    moves = [move for move in allowed(guided) if move]
    colours = [seat.colour for seat in game.seats]
    common = {
        "You are Blue, and your rival is Red": lambda: colours == ["blue", "red"],
        r"A real game .*starts with (?:.*passport|(\d+) trains) and (\d) cards(?: each)?": lambda trains, cards: (
            (real := new_game(game.name).settings).get("trains") == (trains and int(trains))
            and real.get("hand", real.get("starting_hand")) == int(cards)
        ),
    }
    return common | (bucket_facts if game.name == "bucket" else rail_facts)(guided, game, view, moves)


def rail_facts(guided, game, view, moves):
    def track(route):
        return game.material.track(route.split("–"))

    def is_wanted(route):
        return {move.cities for move in moves} == {track(route).cities}

    def payable(route, position=view):
        colours = [
            card for card in position.hand if track(route).colour in (card, "grey") and card != "locomotive"
        ]
        return max(map(position.hand.get, colours)) + position.hand["locomotive"] >= track(route).spaces

    def finished_by(route):
        return [t for t in names(view.tickets) if missing(game, t)[0] and not missing(game, t, [route])[0]]

    def kept(*tickets):
        return [sorted(names(move.tickets)) for move in moves] == [sorted(tickets)]

    def paths(*tickets):
        return [missing(game, ticket)[1] for ticket in tickets]

    def wanted_route():
        return "–".join(moves[0].cities)

    held, pair = names(view.tickets), r"(\w+–\w+)"
    return {
        rf"{pair} has (\d) (\w+) spaces": lambda r, n, c: (track(r).spaces, track(r).colour) == (int(n), c),
        r"You hold (\d) (\w+) cards?": lambda n, card: view.hand[card] == int(n),
        r"You have (\d) trains left": lambda n: view.trains[0] == int(n),
        rf"{pair} is a double route": lambda r: len(game.material.link(*r.split("–")).tracks) == 2,
        rf"{pair} would be worth (\d)": lambda t, n: distance(game, t.split("–")) == int(n),
        rf"Your ticket {pair} is done": lambda t: t in held and missing(game, t)[0] == 0,
        "All your tickets are done": lambda: not any(paths(*held)),
        rf"Your ticket {pair} needs (\d) more trains": lambda t, n: (
            t in held and missing(game, t)[0] == int(n)
        ),
        rf"Your ticket {pair} must now go round, by Ford and Glen": lambda t: "Ford–Glen" in paths(t)[0],
        rf"{pair} needs only {pair}": lambda t, r: t in names(view.offer.printed) and paths(t) == [{r}],
        "The other two need cards that you lack": lambda: (
            sum(not all(map(payable, path)) for path in paths(*names(view.offer.printed))) == 2
        ),
        f"You can pay for {pair}": payable,
        rf"Tick {pair} and {pair}, then press Keep": kept,
        rf"Tick {pair} and {pair}": lambda *ticked: set(ticked) <= set(names(moves[0].tickets)),
        r"Pair red (\w+) with blue (\w+), and red (\w+) with blue (\w+)": lambda a, b, c, d: (
            {ticket.cities for ticket in moves[0].tickets if ticket.kind == "random"} == {(a, b), (c, d)}
        ),
        rf"Here, keep just {pair} and {pair}: they share a route, which saves trains": lambda *two: (
            kept(*two) and set.intersection(*paths(*two))
        ),
        rf"Here, keep just {pair}, {pair}, {pair} and {pair}: they fit your trains": lambda *four: (
            kept(*four)
            and sum(track(r).spaces for r in ("Arden–Brook", "Brook–Cove", "Brook–Ford", "Eden–Ford"))
            <= view.trains[0]
            and not any(
                missing(game, t, ["Arden–Brook", "Brook–Cove", "Brook–Ford", "Eden–Ford"])[0] for t in four
            )
        ),
        rf"Press {pair} on the board, then press Claim": is_wanted,
        rf"(?:Here, c|C)laim {pair},? before (?:your rival can|black closes it too)": is_wanted,
        rf"Claim the open half of {pair}": lambda r: (
            is_wanted(r) and view.owner(r.split("–"), 1 - moves[0].track) == -1
        ),
        rf"Here, (?:start with|claim) {pair}[,:] .* your ticket {pair} needs it": lambda r, t: (
            is_wanted(r) and t in held and r in paths(t)[0] and track(r).cities in guided.stage.routes
        ),
        rf"(?:Here, c|C)laim {pair} to finish your ticket {pair}": lambda r, t: (
            is_wanted(r) and t in finished_by(r)
        ),
        rf"Here, claim {pair}: it joins (\w+) to (\w+), and brings on the end": lambda r, a, b: (
            paths(f"{a}–{b}") == [{r}] and ahead(guided).view(0).turns_left
        ),
        rf"Claim {pair}, which leaves you (\d) trains": lambda r, n: (
            is_wanted(r) and ahead(guided).view(0).trains[0] == int(n)
        ),
        "Find the route that finishes it, and claim it": lambda: finished_by(wanted_route()),
        "Find the route that finishes two tickets at once, and claim it": lambda: (
            len(finished_by(wanted_route())) == 2
        ),
        "Find the route that finishes your last ticket, and claim it": lambda: (
            len(finished_by(wanted_route())) == sum(map(bool, paths(*held))) == 1
        ),
        rf"(?:Here, t|T)ake the face-up (\w+)(?: card)?(?:: then you can pay for {pair})?": lambda card, r: (
            {move.card for move in moves} == {card}
            and (not r or (payable(r, ahead(guided).view(0)) and not payable(r)))
        ),
        "Take your second card from the deck": lambda: view.step == "second_card",
        "This is your last turn": lambda: view.turns_left == 1,
    }


def bucket_facts(guided, game, view, moves):
    def items(country):
        return set(game.material.countries[country].items)

    def wanted(kind, **fields):
        return all(m.kind == kind and all(getattr(m, key) == fields[key] for key in fields) for m in moves)

    thing = r"([A-Z]\w+(?: [A-Z]\w+)?)"
    return {
        r"You have (\d) countr(?:y|ies), and Red has (\d+)": lambda *both: (
            view.scores == tuple(map(int, both))
        ),
        f"You can pay for {thing} with your {thing}(?: and {thing})?": lambda country, *cards: (
            set(filter(None, cards)) <= items(country) & set(view.hand)
        ),
        f"{thing} shows {thing}, which is in the discards": lambda c, item: (
            c == view.top and item in items(c) & set(view.discards)
        ),
        f"You hold no item for {thing}": lambda country: (
            country == view.top and not items(country) & set(view.hand)
        ),
        f"You drew {thing}": lambda card: (
            [e["card"] for e in game.events if e["type"] == "draw" and e["seat"] == 0][-1] == card
        ),
        f"Press Steal card, then Confirm, to pay with {thing}": lambda card: wanted(
            "steal_card", pay=(card,)
        ),
        f"Here, pay for Steal card with {thing}, to be rid of it": lambda card: (
            card not in ahead(guided).view(0).hand
        ),
        f"Press {thing} in Red’s row, then Confirm": lambda country: wanted("steal_country", country=country),
        f"Here, steal {thing}: you gain a country, and Red loses one": lambda country: (
            country in view.countries[1]
        ),
        f"(?:Here, u|U)se your {thing}(?:, or Red takes {thing})?": lambda card, country: (
            wanted("use", card=card) and country in (None, view.steal.country)
        ),
        "Press Travel, then Confirm": lambda: wanted("travel"),
        f"Press {thing} in the discards, then Confirm": lambda card: wanted("recycle", card=card),
        f"Here, recycle {thing} and keep your passport: you need both to travel": lambda card: (
            items(view.top) & set(ahead(guided).view(0).hand) == {card}
        ),
        f"{thing} is the last country": lambda country: (view.top, view.countries_left) == (country, 1),
        "Find the action that wins the game": lambda: ahead(guided).winners == [0],
        f"Here, travel to {thing}: that empties the pile while you lead": lambda country: (
            country == view.top and ahead(guided).winners == [0]
        ),
    }


@every_game
def test_every_sentence_about_the_position_is_true_of_it(name):
    material = SCRIPTS[name].deal().material
    things = [*material.countries, *material.cards] if name == "bucket" else material.cities
    specific = "|".join([r"\d|\b(?:green|yellow|orange|pink|Red|Blue)\b", *map(re.escape, things)])
    for guided in dict.fromkeys(before for before, _ in steps(name)):
        stage, known = guided.stage, facts(guided)
        for sentence in re.split(r"\. *", " ".join([stage.say, stage.ask, stage.why, guided.script.parting])):
            claims = [
                (true, found)
                for form, true in known.items()
                if (found := re.fullmatch(form, sentence.strip()))
            ]
            assert claims or not re.search(specific, sentence), f"Nothing checks: {sentence}"
            assert all(true(*found.groups()) for true, found in claims), sentence


def test_the_rules_give_the_real_points_for_routes():
    points = [new_game("classic").material.points[spaces] for spaces in range(1, 7)]
    assert points == [SCRIPTS["classic"].deal().material.points[spaces] for spaces in range(1, 7)]
    assert [*map(int, re.findall(r"\d+", SCRIPTS["classic"].rules["points"]))] == [*points, 1, 6]
