"""What the people at a battle say to one another, as one of them is told it."""

from typing import Literal

from msgspec import Struct


class ChatLine(Struct, frozen=True):
    number: int
    sent: str
    kind: Literal["text", "arrival", "rematch"]
    role: Literal["owner", "seat", "spectator"]
    side: str | None
    text: str
    yours: bool


class Chat(Struct, frozen=True):
    id: str  # the same for a battle and its rematches
    lines: list[ChatLine]
    rematch: str | None  # the address of the newest rematch, if this battle is not it
