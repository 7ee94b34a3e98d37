"""The shape of each event of the rail games. A fact that is hidden from a seat is None in its view."""

from typing import Literal, NotRequired, TypedDict


class TicketFacts(TypedDict):
    cities: list[str]
    value: int
    kind: Literal["printed", "random"]
    valid: bool


class RailSetUpEvent(TypedDict):
    type: Literal["set_up"]


class RailDealEvent(TypedDict):
    type: Literal["deal"]
    seat: int
    count: int
    cards: dict[str, int] | None


class OfferEvent(TypedDict):
    type: Literal["offer"]
    seat: int
    count: int
    pairs: int
    printed: list[TicketFacts] | None
    red: list[str] | None
    blue: list[str] | None


class DeadDealEvent(TypedDict):
    type: Literal["dead_deal"]
    seat: int
    red: list[str] | None
    blue: list[str] | None


class KeepEvent(TypedDict):
    type: Literal["keep"]
    seat: int
    count: int
    tickets: list[TicketFacts] | None


class RailDrawEvent(TypedDict):
    type: Literal["draw"]
    seat: int
    card: str | None


class TakeEvent(TypedDict):
    type: Literal["take"]
    seat: int
    card: str


class ClaimEvent(TypedDict):
    type: Literal["claim"]
    seat: int
    cities: list[str]
    track: int
    colour: str
    paid: dict[str, int]
    spaces: int
    points: int


class TunnelEvent(TypedDict):
    type: Literal["tunnel"]
    seat: int
    cities: list[str]
    track: int
    paid: dict[str, int]
    shown: list[str]
    extra: int


class LeaveTunnelEvent(TypedDict):
    type: Literal["leave_tunnel"]
    seat: int
    cities: list[str]
    track: int


class StationEvent(TypedDict):
    type: Literal["station"]
    seat: int
    city: str
    paid: dict[str, int]


class AimEvent(TypedDict):
    type: Literal["aim"]
    ticket: list[str] | None


class BlockEvent(TypedDict):
    type: Literal["block"]
    ticket: list[str] | None
    path: list[str] | None
    cities: list[str] | None
    track: int | None
    colour: str | None
    fallback: Literal["partly_occupied", "another_ticket", "any_link", "no_link", "house_rule"] | None
    skipped: list[list[str]]
    twin_open: bool
    rule: NotRequired[str]


class RailReshuffleEvent(TypedDict):
    type: Literal["reshuffle"]
    deck: Literal["train", "printed", "red", "blue"]


class ClearRowEvent(TypedDict):
    type: Literal["clear_row"]
    row: list[str]


class RailPassEvent(TypedDict):
    type: Literal["pass"]
    seat: int


class LastRoundEvent(TypedDict):
    type: Literal["last_round"]
    seat: int
    trains: int


class RailEndEvent(TypedDict):
    type: Literal["end"]
    reason: Literal["trains", "black_trains", "passes", "house_rule", "turn_limit"]
    totals: list[int]
    winners: list[int]
    rule: NotRequired[str]


RailEvent = (
    RailSetUpEvent
    | RailDealEvent
    | OfferEvent
    | DeadDealEvent
    | KeepEvent
    | RailDrawEvent
    | TakeEvent
    | ClaimEvent
    | TunnelEvent
    | LeaveTunnelEvent
    | StationEvent
    | AimEvent
    | BlockEvent
    | RailReshuffleEvent
    | ClearRowEvent
    | RailPassEvent
    | LastRoundEvent
    | RailEndEvent
)
