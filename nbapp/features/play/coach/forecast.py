"""Where black may block next, as a heat map that follows the half-made move."""

from __future__ import annotations

from nbapp.analysis.forecast import Forecast, forecast
from nbapp.english import pair
from nbapp.errors import InputError
from nbapp.features.play.coach.answer import CoachAnswer
from nbapp.features.play.model import Annotation
from nbapp.figures.answers import HEAT, heat_marks
from nbapp.games.rails.moves import Keep
from nbapp.widgets import Html, join, tag

MOST_LISTED = 100


class ForecastAnswer(CoachAnswer):
    found: Forecast | None = None
    _asked: object = None

    def draw(self) -> None:
        view, move = self.draft.view, self.draft.move
        claim = None if view.aim or not self.draft.options else self.draft.track
        if (
            view.step == "turn"
            and (wished := self.draft.pointed)
            and not view.position.why_not_claim(0, wished)
        ):
            claim = wished  # whatever the cards in hand
        keep = (
            move.tickets
            if isinstance(move, Keep) and view.offer and not view.offer.why_not(move.tickets)
            else None
        )
        if (asked := (self.session.cursor, claim, keep)) != self._asked or self.found is None:
            try:
                self.found = forecast(view, claim, keep)
            except InputError:  # a house rule bans the choice
                self.found = forecast(view)
            self._asked = asked
        found = self.found
        tip = view.step == "turn" and not claim and " Pick a route to see what claiming it would change."
        self.text.show(tag("p", tag("strong", found.given), tag("span.bl-note", tip)), self._table(found))

    def _table(self, found: Forecast) -> Html:
        likely = [(link, share) for link, share in found.chances.items() if share.value][:MOST_LISTED]
        if not likely:
            return join()
        wanted = {link for way in self.draft.ways if way for link in way[1]}
        rows = (
            tag(
                "tr",
                tag("td", pair(link.cities), link.id in wanted and [" ", tag("span.bl-chip", "on your way")]),
                tag(
                    "td.bl-number",
                    f"{share.value:.1%}" if share.exact and share.value > 0.001 else str(share),
                ),
            )
            for link, share in likely
        )
        shades = tag(
            "span.bl-shades", (tag("i", style=f"background: {colour}") for colour in HEAT), aria_hidden=True
        )
        return join(
            tag(
                "p.bl-note", f"{found.title}: ", tag("span.bl-key", "0", shades, f"{likely[0][1].value:.0%}")
            ),
            tag("table.bl-table", tag("tbody", rows), aria_label=found.title),
        )

    def annotation(self) -> Annotation:
        return Annotation(heat_marks(self.draft.view.map, self.found) if self.found else [])
