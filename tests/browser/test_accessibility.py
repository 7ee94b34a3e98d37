"""axe-core finds no serious or critical fault on any tab, on a game's screens or on the class pages."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT

import nbapp
from nbapp.bots.registry import find_bot, play_move
from nbapp.dashboard import PANELS
from tests.browser.driving import LAPTOP, PHONE, Server
from tests.browser.test_class import class_server
from tests.session.shared.tables import SHARED

# axe walks every element, even one that it is told to exclude, so the boards' drawings are lifted out meanwhile.
RUN = """async () => {
    const grave = ({ impact }) => impact === "serious" || impact === "critical";
    const lesser = axe._audit.rules.filter((rule) => rule.impact && !grave(rule));
    const rules = Object.fromEntries(lesser.map(({ id }) => [id, { enabled: false }]));
    const papers = [...document.querySelectorAll(".bl-paper")].map((paper) => [paper, [...paper.children]]);
    for (const [paper] of papers) paper.replaceChildren();
    const { violations } = await axe.run({ rules, preload: false, resultTypes: ["violations"] });
    for (const [paper, drawing] of papers) paper.prepend(...drawing);
    return violations.filter(grave)
        .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 120)} ${node.failureSummary}`));
}"""


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with class_server(tmp_path_factory.mktemp("home"), "--port", "0") as running:
        yield running


@pytest.fixture
def audit():
    """`audit(tab, name)` checks the screen as it is. The test fails at its end, with all that was found."""
    faults = {}

    def check(tab, name):
        if not tab.page.evaluate("'axe' in window"):
            tab.page.evaluate(f"(function (define) {{ {AXE_SCRIPT} }}).bind(window)")
        for fault in tab.page.evaluate(RUN):
            faults.setdefault(" ".join(fault.split()), name)

    yield check
    assert not faults, "\n".join(f"{name}: {fault}" for fault, name in faults.items())


def each_tab(tab, audit, row, name):
    """Open and check each tab in a row of them."""
    for label in tab.find(f"{row} [role=tab]").all_inner_texts():
        if (found := tab.find(f"{row} [role=tab][aria-selected=false]:text-is('{label}')")).count():
            tab.click(found)
            audit(tab, f"{name}, {label}")


def after(moves, name, **settings):
    game = nbapp.new_game(name, seed=7, **settings)
    for _ in range(moves):
        play_move(game, find_bot("planner", game.variant.engine))
    return game


def test_every_tab_and_the_class_pages(server, open_tab, audit):
    teacher = open_tab(server.links[1])
    audit(teacher, "the teacher's page")
    teacher.press("Show it large")
    address, code = teacher.find(".cl-projected .cl-address").all_inner_texts()
    audit(teacher, "the projected address")
    teacher.key("Escape")
    teacher.press("Challenge")
    teacher.press("Start the challenge")

    pupil = open_tab("", size=PHONE, touch=True)
    pupil.page.goto(f"http://{address}")
    audit(pupil, "the class code")
    pupil.page.get_by_label("Class code").fill(code)
    pupil.page.keyboard.press("Enter")
    pupil.ready()
    audit(pupil, "the nickname")
    pupil.page.get_by_label("Nickname").fill("Otter")
    pupil.key("Enter")
    audit(pupil, "the pupil's page")
    pupil.press("Start the challenge")
    audit(pupil, "the challenge")
    teacher.find("text=Otter").first.wait_for()
    audit(teacher, "the class")
    for page in ("Routes chosen", "Tables", "Homework"):
        teacher.press(page)
        audit(teacher, page)
    teacher.press("Pause all screens")
    pupil.find(".cl-paused").wait_for()
    audit(pupil, "a pause")

    for title in PANELS:
        teacher.act("open_tab", title)
        audit(teacher, title)
        each_tab(teacher, audit, ".bl-body", title)
    teacher.press("Start from the example")
    audit(teacher, "writing a lesson")
    for part in ("Step 2", "Step 4"):
        teacher.press(part)
        audit(teacher, f"writing a lesson, {part}")
    teacher.press("All lessons")
    audit(teacher, "the teacher's own lessons")
    teacher.act("open_lesson", 2)
    audit(teacher, "a lesson")
    teacher.act("open_tab", "Maps")
    teacher.press("New map")
    audit(teacher, "the map editor")


def test_the_screens_of_the_games(server, open_tab, audit):
    tab = open_tab(server.links[1], size=LAPTOP)
    tab.act("open_tab", "Play")
    for names in (["Rules"], ["Close", "Watch the blocker"], ["Take over", "New game", "Learn to play"]):
        for name in names:
            tab.press(name)
        audit(tab, names[-1])
    tab.open_game(nbapp.new_game("rdt", "europe", seed=7))
    audit(tab, "passing the screen")
    tab.press("Show my cards")
    tab.click(".bl-city-red")
    tab.click(".bl-city-blue")
    tab.press("Coach")
    tab.press("Rank tickets")
    audit(tab, "choosing tickets")

    tab.open_game(game := after(21, "solo"))
    claim = next(move for move in game.legal_moves() if move.kind == "claim")
    tab.click_track(game.material.track(claim.cities, claim.track))
    audit(tab, "paying")
    each_tab(tab, audit, ".bl-tab-row", "paying")
    tab.press("Coach")
    for question in ("Hint", "Forecast"):
        tab.press(question)
        audit(tab, question)

    tab.open_game(nbapp.play_out(game, "planner"))
    tab.press("Coach")
    audit(tab, "the end")
    tab.press("Log")
    tab.act("go", 5)
    audit(tab, "an earlier move")
    tab.resize(PHONE)
    for pane in ("Hand", "Tickets", "More"):
        tab.open_pane(pane)
        audit(tab, f"a phone's {pane}")

    tab.open_game(after(40, "bucket", players=4))
    tab.press("Show my cards")
    audit(tab, "Bucket List on a phone")
    tab.resize(LAPTOP)
    tab.press("Cards")
    audit(tab, "Bucket List")
    tab.press("Set up")
    audit(tab, "setting up")


def test_the_invitation_screens(open_tab, audit, tmp_path):
    with Server(tmp_path, *SHARED, "--port", "0") as server:
        host = open_tab(server.url)
        host.act("choose_game", "classic")
        host.choose("Who is player 2", "Invite")
        host.fill("Your nickname", "Ann")
        audit(host, "inviting")
        host.press("Start")
        link = host.find("dialog textarea").input_value()
        audit(host, "the invitation")
        guest = open_tab(link, size=PHONE, touch=True)
        audit(guest, "joining")
        guest.fill("Your nickname", "Bob")
        guest.press("Take a seat")
        audit(guest, "a guest's game")
