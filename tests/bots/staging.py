from nbapp.board.map import Map, Route, Ticket
from nbapp.games.game import new_game
from nbapp.games.protocol import Step
from nbapp.games.rails.cards import no_cards


def staged(name, routes, ticket, hand, claimed=(), own=(), **settings):
    """Seat 0's turn on a map such as 'Ash-Elm 2 red, ...', with one ticket. `claimed` is seat 1's."""
    rows = (route.split() for route in routes.split(","))
    tickets = [Ticket(tuple(ticket.split("-")), 20)]
    board = Map("Sketch", [Route(tuple(c.split("-")), int(n), colour) for c, n, colour in rows], tickets)
    game = new_game(name, board, seed=1, **settings)
    state = game.history.state
    state.steps, state.tickets[0], state.hands[0] = [Step("turn", 0)], tuple(tickets), no_cards() | hand
    for seat, links in enumerate((own, claimed)):
        for cities in links:
            state.position = state.position.claim(seat, board.track(cities.split("-")))
    return game
