"""The lessons' answers, against brute force and against the replies that a pupil should get."""

from itertools import combinations, permutations
from random import Random

import networkx as nx
import pytest

import nbapp
from nbapp.features.lessons.course import LESSONS, find
from nbapp.features.lessons.course.dead_deals import DealingTask
from nbapp.features.lessons.course.fairness import HELPS, HURTS, UNCLEAR, verdict
from nbapp.features.lessons.course.small_bot import (
    CONTROLS,
    HOUSE_RULES,
    RIVAL,
    make_bot,
    paired_test,
    trial_game,
)
from nbapp.features.lessons.progress import reply_to
from nbapp.features.lessons.tasks import MultipleChoice, NumberTask

BOARD = nbapp.load_map("classroom")
STEPS = {f"{lesson.number} {step.name}": step for lesson in LESSONS for step in lesson.steps}


def task(name):
    return STEPS[name].build({})


def network(names):
    return nx.Graph((*ends, BOARD.graph.edges[ends]) for ends in (tuple(name.split("–")) for name in names))


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.number)
def test_a_lesson_takes_fifty_minutes_and_accepts_its_own_answers(lesson):
    assert lesson.timings()[-1][0].endswith("–50")
    for asked in (step.build({}) for step in lesson.steps):
        assert not asked.solution or reply_to(asked, asked.solution).right


@pytest.mark.parametrize("name", STEPS)
def test_every_foreseen_mistake_is_refused_with_words_of_its_own(name):
    asked = task(name)
    foreseen = (
        asked.replies
        if isinstance(asked, MultipleChoice)
        else asked.mistakes
        if isinstance(asked, NumberTask)
        else {}
    )
    wrong = [answer for answer in foreseen if asked.solution and answer != asked.answer]
    replies = [reply_to(asked, answer) for answer in wrong]
    assert not any(reply.right for reply in replies)
    assert len({reply.text for reply in replies} - {""}) == len(wrong)


@pytest.mark.parametrize("name", STEPS)
def test_nonsense_gets_a_reply_and_is_never_right(name):
    for answer in (
        [],
        "<b>",
        -1,
        2.5,
        float("nan"),
        1e300,
        None,
        ["Ash", "Larch"],
        [["Ash"]],
        {"a": 1},
        "9" * 5000,
    ):
        reply = reply_to(task(name), answer)
        assert reply.text
        assert not reply.right


@pytest.mark.parametrize(
    ("name", "answer", "reply"),
    [
        ("2 first_path", ["Birch", "Ash", "Elm"], "That path is 8; there is a shorter one."),
        ("2 first_path", ["Birch", "Fir", "Elm"], "Look again between Cedar and Fir."),
        ("2 first_path", ["Fir"], "From Cedar you can go to Birch, Damson or Gorse."),
        ("2 dijkstra", ["Ash"], "Ash has 3, but another pencil number is smaller."),
        ("2 dijkstra", ["Larch"], "Larch has no number yet"),
        ("3 choices", ["Birch-Cedar"], "Birch–Cedar is not on black's path for Birch–Hazel."),
        ("3 choices", ["Fir-Birch"], "but also 2 more links."),
        ("3 next_shortest", ["Gorse", "Fir", "Elm"], "That path is 6, but all its links hold trains."),
        ("3 free_links", ["Elm-Fir"], "already holds a train"),
        ("3 meanest", "Gorse-Hazel", "has two tracks, and black takes only one"),
        ("3 bottleneck", "Elm-Fir", "1 link is busier."),
        ("3 hard_cut", ["Fir-Gorse", "Birch-Cedar"], "by Fir–Juniper, Juniper–Kapok and Gorse–Kapok."),
        ("4 sharing", ["Ash-Elm", "Elm-Fir", "Fir-Gorse"], "Birch is not joined to Hazel yet."),
        ("4 kruskal", ["Ash-Elm"], "A shorter link is left"),
        ("5 partners", ["Birch", "Elm", "Gorse", "Juniper"], "even this one"),
        ("5 exact", "48 000", "48,000 is too low."),
    ],
)
def test_a_wrong_try_is_told_what_is_wrong_with_it(name, answer, reply):
    assert reply in reply_to(task(name), answer).text


@pytest.mark.parametrize(
    "typed", ["48400", " 48,400 ", "48 400", "48400 deals", 48400, 48400.0, "48400.0", 48399.99999999999]
)
def test_a_number_may_be_typed_in_any_usual_way(typed):
    assert reply_to(task("5 exact"), typed).right


@pytest.mark.parametrize("name", ["2 first_path", "2 second_path"])
def test_exactly_the_shortest_paths_are_accepted(name):
    asked = task(name)
    paths = nx.all_simple_paths(BOARD.graph, asked.start, asked.end)
    accepted = [path for path in paths if reply_to(asked, path).right]
    assert accepted == list(nx.all_shortest_paths(BOARD.graph, asked.start, asked.end, "spaces"))


def test_the_big_map_punishes_counting_links():
    asked, usa = task("2 big_map"), nbapp.load_map("usa")
    fewest_links = list(nx.all_shortest_paths(usa.graph, asked.start, asked.end))
    assert not any(reply_to(asked, path).right for path in fewest_links)


def test_dijkstra_ends_on_the_true_distances_however_ties_are_broken():
    asked, rng = task("2 dijkstra"), Random(1)
    true = nx.single_source_dijkstra_path_length(BOARD.graph, asked.start, weight="spaces")
    for _ in range(10):
        order = sorted(true, key=lambda town: (true[town], rng.random()))[1:]
        assert reply_to(asked, order).right
        assert asked.picture(order).inked == {town: str(far) for town, far in true.items()}


def test_kruskal_ends_on_a_cheapest_tree_however_ties_are_broken():
    asked, rng = task("4 kruskal"), Random(1)
    for _ in range(10):
        jittered = nx.Graph()
        jittered.add_weighted_edges_from(
            (*link.cities, link.spaces + rng.random() / 2) for link in BOARD.links
        )
        order = list(nx.minimum_spanning_edges(jittered, data=False))
        assert reply_to(asked, order).right
        assert reply_to(task("4 every_town"), order).right
    assert "would make a loop" in reply_to(asked, [*order[:7], "Ash-Birch"]).text


def test_exactly_the_smallest_cuts_are_accepted():
    asked, edges = task("3 hard_cut"), list(BOARD.graph.edges)
    for size in (1, 2, 3):
        for cut in combinations(edges, size):
            parted = not nx.has_path(nx.restricted_view(BOARD.graph, [], cut), "Fir", "Gorse")
            assert reply_to(asked, list(cut)).right == parted
    assert len(asked.solution) == 3


@pytest.mark.parametrize("name", ["4 beat_greed", "4 corners"])
def test_a_steiner_answer_is_the_cheapest_over_every_set_of_extra_towns(name):
    asked = task(name)
    others = sorted(set(BOARD.cities) - set(asked.scene.rings))
    sets = (extra for size in range(len(others) + 1) for extra in combinations(others, size))
    graphs = (BOARD.graph.subgraph([*asked.scene.rings, *extra]) for extra in sets)
    best = min(nx.minimum_spanning_tree(g, "spaces").size("spaces") for g in graphs if nx.is_connected(g))
    assert network(asked.solution).size("spaces") == best
    assert "You do not need Ivy–Juniper." in reply_to(asked, [*asked.solution, "Ivy-Juniper"]).text


def test_greed_really_fails():
    greedy = task("4 predict").scene.lit
    assert sum(BOARD.lengths[link] for link in greedy) > network(task("4 beat_greed").solution).size("spaces")


def test_the_exact_count_and_the_simulation_agree_with_listing_every_deal():
    valid = {(a, b): frozenset((a, b)) for a, b in permutations(BOARD.cities, 2) if not BOARD.link(a, b)}
    hands = list(combinations(BOARD.cities, 3))
    dead = sum(
        all(
            len({valid.get(cards) for cards in zip(reds, order, strict=True)} - {None}) < 3
            for order in permutations(blues)
        )
        for reds in hands
        for blues in hands
    )
    assert f"{dead:,} out of {len(hands) ** 2:,}" in task("5 exact").why
    dealing, draft = task("5 simulate"), []
    dealing.rng = Random(1)
    for _ in range(5):
        draft = dealing.pick(draft, "Deal 1,000")
    dealt, found = DealingTask.counts(draft)
    assert dealt == 5000
    assert found / dealt == pytest.approx(dead / len(hands) ** 2, abs=0.015)


def test_a_deal_that_is_dead_only_for_a_repeated_ticket_says_so_after_stating_the_rule():
    dealing = task("5 simulate")
    status = dealing.status([["Birch", "Cedar", "Elm"], ["Ash", "Birch", "Elm"], [1, 1]])
    assert "It is dead: it would need the same ticket twice." in status
    assert "It is dead.\n" in dealing.status([["Birch", "Elm", "Larch"], ["Ash", "Damson", "Fir"], [1, 1]])
    assert all("No ticket may be made twice" in task(name).tell for name in ("5 guess", "5 simulate"))
    assert "different valid tickets: 6,600" in task("5 exact").why


@pytest.mark.parametrize(
    ("low", "high", "right"), [(0.1, 4, HELPS), (-4, -0.1, HURTS), (-1, 5, UNCLEAR), (0, 0, UNCLEAR)]
)
def test_the_verdict_follows_the_pupils_own_biggest_interval(low, high, right):
    assert verdict({"experiment": [[10, 9, 8, 10], [40, (low + high) / 2, low, high]]}).right == right


@pytest.mark.parametrize(
    ("control", "value"), [(c, v) for c, (_, options) in CONTROLS.items() for v in list(options)[1:]]
)
def test_every_control_changes_how_the_bot_plays(control, value):
    games = [(trial_game({**RIVAL, control: value}, seed), trial_game(RIVAL, seed)) for seed in range(4)]
    assert all(changed.finished for changed, _ in games)
    assert any(changed.moves != same.moves for changed, same in games)


@pytest.mark.parametrize("rule", HOUSE_RULES)
@pytest.mark.slow
def test_the_paired_test_agrees_with_simulate_and_compare(rule):
    recipe, (setting, value) = {**RIVAL, "claim": "any"}, HOUSE_RULES[rule]
    *_, (_, found) = paired_test(recipe, rule, 6, seed=3)
    usual = nbapp.new_game("classic", BOARD).settings[setting]
    bots = [make_bot(recipe, "yours"), make_bot(RIVAL, "rival")]
    rows = nbapp.simulate(
        "classic", BOARD, bots=bots, games=12, seed=3, sweep={setting: [usual, value]}, jobs=1
    )
    rows["lead"] = 2 * rows.score - rows.groupby("run").score.transform("sum")
    other = nbapp.compare(rows[rows.bot == "yours"], setting, "lead").iloc[1]
    assert usual != value
    assert found == pytest.approx((6, other.difference, other.difference_low, other.difference_high))


def test_an_unknown_lesson_is_refused():
    with pytest.raises(nbapp.InputError, match="numbered 1 to 6, not 7"):
        find(7)
