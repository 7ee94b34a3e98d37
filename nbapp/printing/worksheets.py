"""Numbered questions on paper, each beside its own small map. Nothing depends on colour."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nbapp.figures.lessons import Scene
from nbapp.games.rails.position import BLACK
from nbapp.printing.boards import draw_board
from nbapp.printing.paper import FAINT, INK, SOFT, WHITE, Box, Paper

SIZE, LINE, GAP = 10, 4.7, 3.0
"""The type's size in points; the height of a line and the space round a question, in millimetres."""
MAP_WIDTH, FEW_TOWNS = 92, 20


class Question(NamedTuple):
    title: str
    tell: str
    ask: str
    options: Sequence[str] = ()
    blanks: Sequence[str] = ()
    scene: Scene | None = None
    answer: str = ""
    why: str = ""
    facts: Sequence[str] = ()
    """A game's position in words."""
    seats: Sequence[str] = ()
    """The players' names, if the scene is a game's. It is then drawn large, with its tracks' colours."""


class Line(NamedTuple):
    text: str
    face: str = "plain"
    before: float = 0
    """Extra space above."""
    mark: str = ""
    """`box` to tick, `option` for that text's later lines, or `blank` to write on."""


class Worksheet:
    def __init__(self, title: str, size: str, answers: bool) -> None:
        self.title, self.answers = title, answers
        self.paper = Paper(title, size)
        self._turn_page()

    def _turn_page(self) -> None:
        paper = self.paper
        whose = "Teacher’s plan and answers" if self.answers else "Worksheet"
        self.room = paper.sheet(self.title, note=f"Branchline · {whose} · page {paper.page + 1}")
        if not self.answers:
            paper.use("bold", 13)
            beside = self.room.x + paper.get_string_width(paper.printable(self.title)) < paper.w - 83
            top = self.room.y - 11 if beside else self._take(LINE + GAP).y
            self._write([Line("Name", mark="blank")], Box(paper.w - 80, top, 70, LINE))

    def _take(self, height: float) -> Box:
        if height > self.room.h:
            self._turn_page()
        box, self.room = self.room.split(height)
        return box

    def _wrap(self, text: str, width: float, face: str = "plain", before: float = 0) -> list[Line]:
        self.paper.use(face, SIZE)
        lines = self.paper.multi_cell(
            width, text=self.paper.printable(text), align="L", dry_run=True, output="LINES"
        )
        return [Line(line, face, before * (i == 0)) for i, line in enumerate(lines) if line]  # type: ignore[arg-type]

    def _write(self, lines: Sequence[Line], box: Box) -> None:
        paper, y = self.paper, box.y - LINE / 2
        for line in lines:
            y += line.before + LINE
            paper.use(line.face, SIZE)
            paper.say(line.text, box.x + 6 * (line.mark in ("box", "option")), y)
            paper.pen(0.2, SOFT)
            if line.mark == "box":
                paper.rect(box.x, y - 1.8, 3.6, 3.6)
            elif line.mark == "blank":
                paper.line(box.x + paper.get_string_width(line.text) + 2, y + 2, box.x + box.w, y + 2)

    def goals(self, goals: Sequence[str]) -> None:
        if goals:
            wrapped = (line for goal in goals for line in self._wrap(f"•  {goal}", self.room.w))
            lines = [Line("By the end you can", "bold"), *wrapped]
            self._write(lines, self._take(_height(lines) + GAP))

    def plan(self, timings: Sequence[tuple[str, str]]) -> None:
        self._write([Line("Minutes", "bold")], self._take(LINE))
        for when, what in timings:
            lines = self._wrap(what, self.room.w - 16)
            box = self._take(_height(lines))
            self._write([Line(when)], box)
            self._write(lines, box._replace(x=box.x + 16))
        self._take(GAP)

    def question(self, number: int, asked: Question) -> None:
        scene, full = asked.scene, self.room.w
        # Four small maps fit under the goals, on either size of paper.
        page = self.paper.h - 58
        tall = page / 4 - 2 * GAP if scene else 0
        lines = list(self._lines(number, asked, full - MAP_WIDTH - GAP))
        beside = (
            scene and len(scene.board.cities) <= FEW_TOWNS and not asked.seats and _height(lines) < page / 2
        )
        if not beside:
            lines = list(self._lines(number, asked, full))
        whole = 2 * GAP + (max(_height(lines), tall) if beside else _height(lines) + 2 * tall)
        if min(whole, page) > self.room.h:
            self._turn_page()
        rule = self._take(GAP)
        self.paper.pen(0.2, FAINT)
        self.paper.line(rule.x, rule.y, rule.x + full, rule.y)
        if scene and beside:
            box = self._take(whole - 2 * GAP)
            self._write(lines, box._replace(w=full - MAP_WIDTH - GAP))
            draw_scene(self.paper, scene, Box(box.x + full - MAP_WIDTH, box.y, MAP_WIDTH, tall))
        else:
            for line in lines:  # a long question may run on to the next page
                self._write([line], self._take(_height([line])))
            if scene:
                draw_scene(self.paper, scene, self._take(2 * tall), asked.seats)
        self._take(min(GAP, self.room.h))

    def _lines(self, number: int, asked: Question, width: float) -> Iterator[Line]:
        yield from self._wrap(f"{number}. {asked.title}", width, "bold")
        for words in (asked.tell, *asked.facts):
            yield from self._wrap(words, width, before=1)
        yield from self._wrap(asked.ask, width, "plain" if asked.answer else "bold", 1)
        for option in asked.options:
            for i, line in enumerate(self._wrap(option, width - 6, before=1)):
                yield line._replace(mark="option" if i else "box")
        yield from (Line(blank, before=3, mark="blank") for blank in asked.blanks)
        yield from self._wrap(asked.answer, width, "bold", 1.5)
        yield from self._wrap(asked.why, width, before=1)

    @property
    def warnings(self) -> list[str]:
        """Without the advice on another font, which only cards can take."""
        return [warning.partition(" To print with another font")[0] for warning in self.paper.warnings]

    def finish(self) -> bytes:
        return self.paper.finish()


def _height(lines: Sequence[Line]) -> float:
    return sum(LINE + line.before for line in lines)


def draw_scene(paper: Paper, scene: Scene, box: Box, seats: Sequence[str] = ()) -> None:
    board = scene.board
    at = draw_board(paper, board, box, colours=bool(seats), heavy={*scene.lit, *scene.drawn})
    tags = {link: (text, False) for link, text in (scene.numbers or {}).items()}
    tags |= dict.fromkeys(scene.closed, ("cut", True))
    held: dict[int, list[str]] = {}
    for owner, word in (*enumerate(seats or ["player"]), (BLACK, "black")):
        for track in scene.position.tracks(owner) if scene.position else ():
            held.setdefault(track.link, []).append(word)
            tags[track.link] = f"{' + '.join(held[track.link])} {track.spaces}", owner == BLACK
    for link, (text, dark) in tags.items():
        _label(paper, text, sum(at[town] for town in board.links[link].cities) / 2, dark)
    paper.pen(0.5)
    for town in scene.rings:
        paper.circle(at[town].real, at[town].imag, 2.2)
    for notes, dark in ((scene.inked, True), (scene.pencilled, False), (scene.cards, False)):
        for town, text in notes.items():
            _label(paper, text, at[town], dark)


def _label(paper: Paper, text: str, centre: complex, dark: bool) -> None:
    paper.use("bold", 7.5 if len(text) < 4 else 6.5)
    width = max(3.8, paper.get_string_width(text) + 1.4)
    paper.pen(0.2, INK, INK if dark else WHITE)
    paper.rect(centre.real - width / 2, centre.imag - 1.9, width, 3.8, "DF")
    paper.say(text, centre.real, centre.imag, WHITE if dark else INK, 0.5)
