"""My solo scores, against the planner's on the same deals."""

import time
from collections.abc import Sequence
from statistics import fmean

from nbapp.english import count
from nbapp.figures.score import results_chart
from nbapp.session import bests
from nbapp.session.browser_session import BrowserSession
from nbapp.widgets import FigureView, Panel, button, data_table, set_hidden, tag

MOST_SHOWN = 50
COUNTED = "Each solo game that you finish is added, unless it was practice."


def standing_with_planner(results: Sequence[bests.DealResult]) -> str:
    won, lead = sum(r.score > r.planner for r in results), fmean(r.score - r.planner for r in results)
    gap = f"{abs(lead):.1f} points {'ahead' if lead > 0 else 'behind'}" if lead else "level"
    return f"You beat the planner on {won} of {count(len(results), 'deal')}. On average you were {gap}."


class ScoresScreen(Panel):
    def __init__(self, browser: BrowserSession) -> None:
        super().__init__("bl-stack bl-padded bl-my-scores", browser.notices)
        self.browser, self.head, self.table = browser, self.html_view("bl-stack"), self.html_view()
        self.chart = FigureView(self.notices, "My score and the planner’s, on each deal", 320)
        self.hold([self.head, self.chart, self.table])
        self._draw()

    def _draw(self) -> None:
        results = bests.results(self.browser.data)
        shown = list(enumerate(results, 1))[-MOST_SHOWN:]
        self.head.show(
            tag(
                ".bl-row",
                tag("h2.bl-grow", "My scores against the planner’s"),
                button("Back", self.browser.show, "", aria_keyshortcuts="Escape"),
            ),
            tag("p", standing_with_planner(results) if results else "No game has counted yet."),
            tag("p.bl-note", COUNTED, len(results) > MOST_SHOWN and f" These are the latest {MOST_SHOWN}."),
        )
        set_hidden(self.chart, not results)
        if results:
            self.chart.show(results_chart({number: (r.score, r.planner) for number, r in shown}))
            rows = [
                (
                    str(number),
                    time.strftime("%d %b", time.localtime(r.when)),
                    [f"{r.material}, deal {r.seed} ", tag("span.bl-note", r.settings)],
                    r.score,
                    r.planner,
                )
                for number, r in reversed(shown)
            ]
            self.table.show(data_table(["Game", "Played", "Deal", "You", "Planner"], rows))
