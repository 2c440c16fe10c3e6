"""The kinds of value that users' files hold, with the bounds that each is checked against."""

from typing import Annotated, Literal

from msgspec import Meta

Source = Literal["article", "site", "book", "ruling", "house"]

Name = Annotated[str, Meta(min_length=1, max_length=80)]
Small = Annotated[int, Meta(ge=0, le=99)]
Modifier = Annotated[int, Meta(ge=-20, le=40)]
Mph = Annotated[int, Meta(ge=0, le=120)]
Points = Annotated[int, Meta(ge=1, le=999)]
Amount = Annotated[int, Meta(ge=0, le=100_000_000)]
