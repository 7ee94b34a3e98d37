"""The form on one side, and the results on the other."""

from nbapp.features.experiments.form import DesignForm
from nbapp.features.experiments.results import ResultsView
from nbapp.session.browser_session import BrowserSession
from nbapp.widgets import HtmlView, Panel, box, button, tag
from nbapp.widgets.assets import source
from nbapp.widgets.panel import set_hidden

QUESTIONS = {
    "What does the three-ticket rule change?": ("rdt", "three_ticket", "planner", "score"),
    "Which reading of the solo blocker is harder?": ("solo", "occupied", "planner", "score"),
    "Is the planner better than the novice?": ("classic", None, "novice", "score"),
    "Do forbidden items slow Bucket List down?": ("bucket", "forbidden_items", "planner", "turns"),
}
"""Each one's game, what it compares, its last seat's bot, and the measure that answers it."""


class ExperimentsPanel(Panel):
    css = source(__file__, "experiments.css")

    def __init__(self, browser: BrowserSession) -> None:
        super().__init__("bl-experiments bl-padded")
        self.form, self.results = DesignForm(self, browser), ResultsView(self, browser)
        go, self.welcome = HtmlView(self, "bl-stack"), HtmlView(self, "bl-stack")
        go.show(button("Run", "run", cls="bl-button bl-primary"))
        self.welcome.show(
            tag("h2", "Let bots settle the argument"),
            tag(
                "p",
                "Bots play each choice that you compare on the same deals, changing seats as they go. "
                "You see how the scores spread and how sure each difference is, and can step through any game.",
            ),
            tag("h3", "Try a question"),
            tag(".bl-questions", (button(question, "ask", question) for question in QUESTIONS)),
        )
        set_hidden(self.results, True)
        self.hold(
            [box("bl-sheet bl-stack", self.form, go), box("bl-sheet bl-stack", self.welcome, self.results)]
        )

    def do_run(self) -> None:
        self.results.start(self.form.experiment())
        set_hidden(self.welcome, True)
        set_hidden(self.results, False)

    def do_ask(self, question: str) -> None:
        game, compared, bot, measure = QUESTIONS[question]
        self.form.picker.list.index = 0
        self.form.do_game(game)
        self.form.do_compare(compared)
        self.form.act("seat", len(self.form.design.bots) - 1, bot)
        self.do_run()
        self.results.measure = measure
