"""The Coach tab. Opening it changes nothing: help that makes a game practice waits to be asked for."""

from pkgutil import resolve_name

from nbapp.features.play.coach.answer import CoachAnswer
from nbapp.features.play.coach.questions import QUESTIONS, CoachQuestion
from nbapp.features.play.model import Annotation, PlayModel
from nbapp.features.play.side_tabs import SideTab
from nbapp.session.notices import Notices
from nbapp.widgets import Html, action, button, join, set_hidden, tag
from nbapp.widgets.assets import source, static

AT_STAKE = "Asking makes this game practice, with no personal best."


class CoachTab(SideTab):
    css = static("answers.css") + source(__file__, "coach.css")

    def __init__(self, play: PlayModel, notices: Notices) -> None:
        super().__init__(play, notices)
        self.add_class("bl-coach")
        self.head = self.html_view("bl-stack bl-answer bl-coach-head")
        self.answers: dict[str, CoachAnswer] = {}
        self.answer: CoachAnswer | None = None
        self._shown: CoachQuestion | None = None
        self._chosen: dict[CoachQuestion, CoachQuestion] = {}
        """What was last asked at each kind of moment, which goes by the question that it calls for."""
        self._session = play.session
        self.hold([self.head])
        self.watch(self, self._pass_on_show, "on_show")

    def _fitting(self) -> list[CoachQuestion]:
        return [question for question in QUESTIONS[self.play.engine] if question.fits(self.session)]

    def _to_show(self, fitting: list[CoachQuestion]) -> CoachQuestion | None:
        session = self.session
        if session is not self._session:
            self._session, self._shown, self._chosen = session, None, {}
        if self._shown in fitting and self.answer and self.answer.stays:
            return self._shown
        chosen = self._chosen.get(fitting[0]) if fitting else None
        if chosen in fitting and chosen.why_not(session):
            return chosen
        return next((q for q in (chosen, *fitting) if q in fitting and q.costs_nothing(session)), None)

    def draw(self) -> None:
        session, fitting = self.session, self._fitting()
        self._shown = shown = self._to_show(fitting)
        reason = shown.why_not(session) if shown else session.why_not_act()
        self._open(None if reason else shown)
        self.head.show(
            shown and fitting[1:] and self._switch(fitting),
            tag("p.bl-note", reason) if reason else not shown and self._menu(fitting),
        )
        if self.answer:
            self.answer.draw()

    def _open(self, question: CoachQuestion | None) -> None:
        if question and question.home not in self.answers:
            kind = resolve_name(f"nbapp.features.play.coach.{question.home}")
            self.answers[question.home] = kind(self.play, self.notices)
            self.hold([self.head, *self.answers.values()])
        self.answer = self.answers[question.home] if question else None
        self._pass_on_show()

    def _pass_on_show(self) -> None:
        for answer in self.answers.values():
            answer.on_show = self.on_show and answer is self.answer
            set_hidden(answer, answer is not self.answer)

    def _menu(self, fitting: list[CoachQuestion]) -> Html:
        questions = (
            button(
                [tag("strong", question.label), tag("span.bl-note", question.blurb)],
                self.ask,
                question.label,
                cls="bl-button bl-question",
                aria_label=question.label,
                aria_description=question.blurb,
            )
            for question in fitting
        )
        return join(self.session.at_stake and tag("p.bl-note", AT_STAKE), questions)

    def _switch(self, fitting: list[CoachQuestion]) -> Html:
        questions = (
            button(q.label, self.ask, q.label, cls=None, title=q.blurb, aria_pressed=q is self._shown)
            for q in fitting
        )
        return tag(".bl-questions", questions, role="group", aria_label="Ask the coach")

    def annotation(self) -> Annotation:
        return self.answer.annotation() if self.answer else Annotation()

    @action
    def ask(self, label: str) -> None:
        session, fitting = self.session, self._fitting()
        question = next(question for question in fitting if question.label == label)
        self._shown, self._chosen[fitting[0]] = None, question
        if question.practice and not question.why_not(session):
            session.mark_practice(question.practice)
        self.redraw()
