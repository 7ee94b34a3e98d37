"""The start screen: the welcome; a form to choose a game, who plays and the settings; and saved games."""

from nbapp.bots.registry import levels
from nbapp.features.play.model import engine_part
from nbapp.features.play.saved_games import SavedGames
from nbapp.features.play.start_form import INVITE, StartForm
from nbapp.features.play.together.invite import invite_fields, start_shared
from nbapp.features.play.welcome import Welcome
from nbapp.games import catalogue, record
from nbapp.session.positions import with_position
from nbapp.session.shared.session import SharedGameSession
from nbapp.widgets import (
    Html,
    Panel,
    action,
    box,
    button,
    checkbox,
    icon,
    labelled,
    select,
    set_hidden,
    tag,
    text_field,
    upload_button,
)
from nbapp.widgets.assets import source
from nbapp.widgets.board import BoardView
from nbapp.widgets.dialog import Dialog
from nbapp.widgets.forms import SettingsForm, material_select
from nbapp.widgets.seats import token


class StartScreen(Panel):
    css = source(__file__, "play.css", "start.css")

    def __init__(self, form: StartForm) -> None:
        super().__init__("bl-start-screen", form.browser.notices)
        self.form, self.browser = form, form.browser
        self.choices, self.buttons = self.html_view("bl-stack"), self.html_view()
        self.settings = SettingsForm(form.variant.name, notices=self.notices)
        self.extras = self.html_view("bl-form")
        self.saved = SavedGames(self.browser)
        self.board = BoardView(form.material, notices=self.notices, most_selected=0)
        self.deck_sheet: Panel | None = None
        self.preview = box("bl-preview", self.board)
        self.welcome, self.dialog = Welcome(form, self.start), Dialog(self.notices)
        fields = box("bl-stack bl-scroll", self.choices, self.settings, self.extras, self.saved)
        self.hold(
            [self.welcome, self.preview, box("bl-new-game bl-sheet", fields, self.buttons), self.dialog]
        )
        self.watch(form, self._draw_material, "variant", "material")
        self.watch(form, self._draw)
        self.watch(form, self.saved.draw, "on_show")
        self.watch(self.browser, self.saved.draw, "visitor")
        self.watch(self.browser, self._draw, "session")
        self.watch(self.browser.library, self._draw, "own")
        self._draw()
        self.saved.draw()

    def _draw_material(self) -> None:
        form = self.form
        self.settings.show(form.variant, [form.material])
        on_map = form.variant.material == "map"
        if on_map:
            self.board.map = form.material
        elif self.deck_sheet is None:
            self.deck_sheet = engine_part("bucket", "decks:DeckSheet")(form, self.settings)
            self.preview.children = self.board, self.deck_sheet
        set_hidden(self.board, not on_map)
        if self.deck_sheet:
            set_hidden(self.deck_sheet, on_map)

    def _draw(self) -> None:
        form, session = self.form, self.browser.session
        tiles = (
            button(
                [tag("strong", variant.title), tag("span.bl-note", variant.blurb)],
                form.choose_game,
                variant.name,
                aria_pressed=variant is form.variant,
            )
            for variant in map(catalogue.variant, catalogue.GAMES)
        )
        materials = material_select(self.browser.library, form.variant, form.key, form.choose_material)
        deal = text_field(
            "Deal number", form.deal, form.enter_deal, placeholder="a new deal", inputmode="numeric"
        )
        self.choices.show(
            tag(
                ".bl-row",
                tag("h2.bl-grow", "Choose your game"),
                button([icon("book"), "Rules"], self.show_rules, aria_keyshortcuts="?"),
            ),
            tag(".bl-tiles", tiles),
            map(self._seat_row, range(len(form.seats))),
            len(form.seats) < form.most_seats
            and tag("p", button("Add a player", form.add_seat, cls="bl-link")),
            tag(
                ".bl-form",
                labelled(form.variant.material.title(), materials),
                invite_fields(form) if form.inviting else labelled("Deal number", deal),
            ),
        )
        self.extras.show(
            (
                checkbox(
                    [tag("strong", rule.name), rule.description and f": {rule.description}"],
                    rule.name in form.house_rules,
                    form.tick_rule,
                    rule.name,
                )
                for rule in form.offered_rules
            ),
            not form.inviting and button("Set up a position", self.set_up, cls="bl-link"),
        )
        people = any(seat.bot in (None, INVITE) for seat in form.seats)
        challenge = session and session.parting and not isinstance(session, SharedGameSession)
        self.buttons.show(
            tag(
                ".bl-row",
                button("Start" if people else "Watch", self.start, cls="bl-button bl-primary bl-grow"),
                upload_button("Open a game", self.upload, ".json,application/json"),
                session and button("Back to the challenge" if challenge else "Back", form.back_to_game),
            )
        )

    def _seat_row(self, i: int) -> Html:
        form, seat = self.form, self.form.seats[i]
        guest = {INVITE: "Invite"} if form.variant.players[1] > 1 else {}
        who = (
            {None: "Person"}
            | guest
            | {name: f"Bot: {label} ({name})" for label, name in levels(form.variant.engine).items()}
        )
        colours = {colour: colour.title() for colour in form.colours}
        spare = len(form.seats) > form.variant.players[0]
        return tag(
            ".bl-seat-row",
            token(seat),
            select(f"Player {i + 1}’s colour", colours, seat.colour, form.choose_colour, i),
            select(f"Who is player {i + 1}", who, seat.bot, form.choose_player, i),
            spare
            and button(
                icon("close"), form.remove_seat, i, cls="bl-quiet", aria_label=f"Remove player {i + 1}"
            ),
        )

    @action
    def start(self) -> None:
        if self.form.inviting:
            start_shared(self.form, self.form.new_game(self.settings.value))
            return
        session = self.browser.open(self.form.new_game(self.settings.value))
        if not session.people:
            session.autoplay(True)

    @action
    def show_rules(self) -> None:
        from nbapp.features.play.rules.sheet import open_rules

        open_rules(self.dialog, self.form.chosen_game(self.settings.value))

    @action
    def set_up(self) -> None:
        self.browser.position = with_position(self.form.new_game(self.settings.value), {})

    @action
    def upload(self, files: list[tuple[str, bytes]]) -> None:
        ((name, data),) = files
        self.browser.open(record.loads(data, name, self.browser.house_rules), ["an upload"])
