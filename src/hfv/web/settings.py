"""How one server is set up, and the limits that every server keeps."""

from dataclasses import dataclass
from pathlib import Path

API = "/api/v1"
MAX_BODY_BYTES = 2_000_000


@dataclass(frozen=True)
class Settings:
    data_dir: Path
    # Where other machines reach the server. If there is such a place, everything needs a token.
    public_url: str | None = None
    requests_a_second: int = 200
    burst: int = 2000
