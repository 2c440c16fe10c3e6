"""How one server is set up, and the limits that every server keeps."""

from dataclasses import dataclass
from pathlib import Path

API = "/api/v1"
MAX_BODY_BYTES = 2_000_000
# Past the owner's usual ports, so that a tunnel left running never finds the owner's there.
GUEST_PORT = 8060


@dataclass(frozen=True)
class Settings:
    data_dir: Path
    # Where other machines reach the server. If there is such a place, everything needs a token.
    public_url: str | None = None
    requests_a_second: int = 200
    burst: int = 2000
    guest_port: int = GUEST_PORT  # the first to try; 0 for any
