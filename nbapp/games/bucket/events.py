"""The shape of each event of Bucket List. A card that is hidden from a seat is None in its view."""

from typing import Literal, NotRequired, TypedDict

Why = Literal["action", "bonus", "effect", "empty hand"]
"""Why a card was drawn."""


class BucketSetUpEvent(TypedDict):
    type: Literal["set_up"]


class BucketDealEvent(TypedDict):
    type: Literal["deal"]
    seat: int
    passport: str
    cards: list[str] | None


class StartEvent(TypedDict):
    type: Literal["start"]
    seat: int
    home: str
    country: str
    km: list[int]


class RevealEvent(TypedDict):
    type: Literal["reveal"]
    country: str
    items: list[str]
    left: int


class BucketDrawEvent(TypedDict):
    type: Literal["draw"]
    seat: int
    card: str | None
    why: Why


class EventCardEvent(TypedDict):
    type: Literal["event"]
    seat: int
    card: str
    effect: str
    amount: int
    why: Why


class DiscardEvent(TypedDict):
    type: Literal["discard"]
    seat: int
    card: str
    cause: str | None


class GiveEvent(TypedDict):
    type: Literal["give"]
    seat: int
    card: str | None


class ReceiveEvent(TypedDict):
    type: Literal["receive"]
    seat: int
    giver: int
    cards: list[str] | None


class TravelEvent(TypedDict):
    type: Literal["travel"]
    seat: int
    country: str
    paid: list[str]


class RecycleEvent(TypedDict):
    type: Literal["recycle"]
    seat: int
    card: str
    paid: list[str]


class StealEvent(TypedDict):
    type: Literal["steal"]
    seat: int
    victim: int
    country: str | None
    paid: list[str]


class StolenCardEvent(TypedDict):
    type: Literal["stolen_card"]
    seat: int
    victim: int
    card: str | None


class StolenCountryEvent(TypedDict):
    type: Literal["stolen_country"]
    seat: int
    victim: int
    country: str


class TrapEvent(TypedDict):
    type: Literal["trap"]
    seat: int
    card: str
    thief: int
    country: str | None


class UseEvent(TypedDict):
    type: Literal["use"]
    seat: int
    card: str
    effect: str
    amount: int
    victim: int | None


class ExchangeEvent(TypedDict):
    type: Literal["exchange"]
    seat: int
    lost: str
    country: str
    top: str


class MissEvent(TypedDict):
    type: Literal["miss"]
    seat: int


class RefillEvent(TypedDict):
    type: Literal["refill"]
    seat: int


class BucketPassEvent(TypedDict):
    type: Literal["pass"]
    seat: int


class NoCardEvent(TypedDict):
    type: Literal["no_card"]
    seat: int


class TieEvent(TypedDict):
    type: Literal["tie"]
    seats: list[int]
    countries: int


class BucketReshuffleEvent(TypedDict):
    type: Literal["reshuffle"]
    cards: int


class BucketEndEvent(TypedDict):
    type: Literal["end"]
    finished: bool
    winners: list[int]
    scores: list[int]
    bonuses: NotRequired[list[int]]
    rule: NotRequired[str]


BucketEvent = (
    BucketSetUpEvent
    | BucketDealEvent
    | StartEvent
    | RevealEvent
    | BucketDrawEvent
    | EventCardEvent
    | DiscardEvent
    | GiveEvent
    | ReceiveEvent
    | TravelEvent
    | RecycleEvent
    | StealEvent
    | StolenCardEvent
    | StolenCountryEvent
    | TrapEvent
    | UseEvent
    | ExchangeEvent
    | MissEvent
    | RefillEvent
    | BucketPassEvent
    | NoCardEvent
    | TieEvent
    | BucketReshuffleEvent
    | BucketEndEvent
)
