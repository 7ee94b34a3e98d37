"""Doing as the guide says, with the page's own controls."""

from nbapp.features.play.learn.guided_game import GuidedGame
from nbapp.features.play.learn.guided_table import GuidedTable
from nbapp.features.play.learn.scripts import SCRIPTS


def allowed(guided):
    """The moves that lead on, with each way to pay. None stands for pressing Next."""
    if not guided.stage.wanted:
        return [None]
    game = guided.game
    return [way for move in game.legal_moves() for way in game.payments(move) if not guided.objection(way)]


def clicks(guided, move):
    """A track to click on the board, or an action with its arguments, for each click of a move."""
    view = guided.game.view(0)
    match move and move.kind:
        case None:
            return [("read_on", guided.index)]
        case "claim":
            return [view.map.track(move.cities, move.track), ("confirm",)]
        case "take":
            return [("take_card", move.card, move.place)]
        case "draw":
            return [("pick_action", "draw") if guided.game.name == "bucket" else ("draw_card",)]
        case "draw_tickets":
            return [("draw_tickets", move.deck)]
        case "keep":
            printed, choice = view.offer.printed, view.offer.printed_needed < len(view.offer.printed)
            ticks = [("toggle_printed", printed.index(t)) for t in move.tickets if t in printed and choice]
            made = [t.cities for t in move.tickets if t.kind == "random"]
            cards = [
                ("pick_card", *card) for towns in made for card in zip(("red", "blue"), towns, strict=True)
            ]
            return [*ticks, *cards, ("confirm",)]
        case "use":
            return [("spring_trap", move.card)]
    return [guided.stage.control or ("pick_action", move.kind), ("confirm",)]


def walk(name):
    """The game at each stage, and the clicks that lead on from it."""
    guided = GuidedGame(SCRIPTS[name])
    while guided.stage:
        move = allowed(guided)[0]
        yield guided, clicks(guided, move)
        guided.enter(move)


def follow(page, stages=99):
    """On a page with no browser. Each stage's rules must be on show, and so must the button that it points at."""
    (table,) = page.widgets(GuidedTable)
    for _ in range(stages):
        if (guided := table.progress.guided).stage is None:
            break
        assert page.text(".lg-rule") == " ".join(guided.rules)
        control = guided.stage.control
        todo = clicks(guided, allowed(guided)[0])
        assert not control or tuple(todo[0][: len(control)]) == tuple(control)
        for click in todo:
            page.act(*click) if isinstance(click, tuple) else page.click_track(click)
            assert page.notice == ""
    return page
