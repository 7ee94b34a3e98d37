"""The form on one side, and the results on the other."""

import time
from dataclasses import replace
from typing import NamedTuple

from nbapp.english import listing
from nbapp.errors import InputError
from nbapp.features.experiments.design import ExperimentDesign
from nbapp.features.experiments.draft import ExperimentDraft, usual_design
from nbapp.features.experiments.form import ExperimentForm
from nbapp.features.experiments.results import ExperimentResults
from nbapp.features.experiments.runs import KIND, load_run, new_run, save_run
from nbapp.session.browser_session import BrowserSession
from nbapp.widgets import Panel, action, box, button, tag
from nbapp.widgets.assets import source
from nbapp.widgets.progress import JobProgress

SAVING_SHARE = 0.02
"""The most of the kernel's time that saving an unfinished experiment may take."""
WELCOME = (
    "Bots play each choice that you compare on the same deals, changing seats as they go. "
    "You see how the scores spread and how sure each difference is, and can step through any game."
)


class ExampleQuestion(NamedTuple):
    game: str
    compared: str | None
    bots: tuple[str, ...] = ()
    """For the seats from the first, where they are not planners."""
    measure: str = "score"


QUESTIONS = {
    "What does the three-ticket rule change?": ExampleQuestion("rdt", "three_ticket"),
    "Which reading of the solo blocker is harder?": ExampleQuestion("solo", "occupied"),
    "Does blocking an opponent pay?": ExampleQuestion("classic", None, ("planner", "spoiler")),
    "Do forbidden items slow Bucket List down?": ExampleQuestion(
        "bucket", "forbidden_items", measure="turns"
    ),
}


class ExperimentsPanel(Panel):
    css = source(__file__, "experiments.css")

    def __init__(self, browser: BrowserSession) -> None:
        super().__init__("bl-experiments bl-padded", browser.notices)
        self.browser, self.draft = browser, ExperimentDraft(browser)
        self.form, self.results = ExperimentForm(self.draft), ExperimentResults(browser)
        self.progress = JobProgress(self.notices, "Starting…", counts_games=True)
        start, self.title, questions = (self.html_view("bl-stack") for _ in range(3))
        start.show(button("Run", self.run, cls="bl-button bl-primary"))
        questions.show(
            tag("h3", "Try a question"),
            tag(".bl-questions", (button(question, self.ask, question) for question in QUESTIONS)),
        )
        answer = box("bl-sheet bl-stack", self.title, self.progress, self.results, questions)
        self.hold([box("bl-sheet bl-stack", self.form, start), answer])
        self._save_due = 0.0
        with self.notices.showing_errors():
            self._resume()
        self.watch(self.progress, self._gather, "news")
        self.watch(self.results, self._results_changed, "run", "measure")
        self._results_changed()

    def _resume(self) -> None:
        """This tab's own results after a reload; in a new tab, the latest."""
        names = self.browser.data.names(KIND)
        name, measure = self.browser.recall("results", tuple[str, str]) or ("", "score")
        if names:
            self.results.show(load_run(self.browser.data, name if name in names else names[-1]), measure)

    def _results_changed(self) -> None:
        if (run := self.results.run) is None:
            self.title.show(tag("h2", "Let bots settle the argument"), tag("p", WELCOME))
            return
        self.browser.remember(results=[run.name, self.results.measure])
        played, total = 0 if run.table is None else run.table["run"].nunique(), run.experiment.total
        games = f"{played:,} of " * (played < total) + f"{total:,} game" + "s" * (total > 1)
        names = listing(material.name for material in run.materials.values())
        self.title.show(
            tag("h2", f"{run.design.variant.title}, {names}"),
            tag("p.bl-note.bl-caption", f"{games}. {run.design.caption()}"),
        )

    def _gather(self) -> None:
        job, run = self.progress.job, self.results.run
        over = bool(job and job.over)
        if job and run and any(parts := list(job.parts)):
            self.results.run = run = replace(run, table=run.experiment.table(parts))
            if over or time.monotonic() >= self._save_due:
                start = time.monotonic()
                save_run(self.browser.data, run)
                self._save_due = start + (time.monotonic() - start) / SAVING_SHARE

    @action
    def run(self) -> None:
        self._start(self.draft.design, "score")

    @action
    def ask(self, text: str) -> None:
        question, draft, before = QUESTIONS[text], self.draft, self.draft.design
        try:
            draft.set_design(replace(usual_design(question.game), games=before.games, seed=before.seed))
            draft.compare(question.compared)
            for place, bot in enumerate(question.bots):
                draft.choose_bot(place, bot)
            self._start(before, question.measure)
        except InputError:
            draft.set_design(before)
            raise

    def _start(self, before: ExperimentDesign, measure: str) -> None:
        """Run the form's design. `before` is what an undo puts back in the form."""
        run, old = (
            new_run(self.draft.design, self.draft.materials()),
            (self.results.run, self.results.measure),
        )

        def undo() -> None:
            self.progress.clear()
            self.draft.set_design(before)
            self.results.show(*old)

        if self.progress.busy and old[0]:
            save_run(self.browser.data, old[0])
        self.results.show(run, measure)
        self._save_due = 0.0
        self.progress.start(run.experiment.batches)
        if old[0] and old[0].table is not None:
            self.notices.offer_undo("This experiment has replaced the last one.", undo)
        elif before.sweep and before != run.design:
            self.notices.offer_undo("The question has replaced your experiment.", undo)
