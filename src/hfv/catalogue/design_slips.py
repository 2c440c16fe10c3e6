"""Slips in a design file for which the nearest key would be the wrong advice."""

from typing import Any, Final

from msgspec.structs import fields

from hfv.catalogue.reading import slug
from hfv.errors import BadInput, Where, within
from hfv.model.design import Design

ARMOUR_KEYS: Final = ("steel-armour", "plastic-armour")
EXAMPLE: Final = "{ front = 1 }, or on an HFV { body = 1 }"
_OWN_KEYS: Final = frozenset(field.encode_name for field in fields(Design))


def refuse_slips(data: dict[str, Any], source: Where) -> None:
    for typed, value in data.items():
        key, where = slug(typed), within(source, typed)
        if key in ("armour", "armor", "extra-armour"):
            cause = f"write steel-armour or plastic-armour, with the extra points: {EXAMPLE}"
            raise BadInput.at(where, cause)
        if key in ("ammunition", "double-load"):
            raise BadInput.at(where, "put this under the [[weapons]] that it is for")
        if key in ARMOUR_KEYS:
            _check_armour(value, where)
        elif key == "weapons" and isinstance(value, list):
            for number, weapon in enumerate(value, 1):
                _check_for_strays(weapon, within(where, number), "the first [[weapons]]")


def _check_armour(points: object, where: Where) -> None:
    if not isinstance(points, dict):
        raise BadInput.at(where, f"say where the extra points go, as in {EXAMPLE}")
    _check_for_strays(points, where, "any line in square brackets")
    for key in points:
        if slug(key).split("-")[0] in ("left", "right"):
            cause = "a point covers both left and right; write sides, arms or legs"
            raise BadInput.at(within(where, key), cause)


def _check_for_strays(table: object, where: Where, heading: str) -> None:
    """In TOML, a line that is added at the end of a file belongs to the last heading."""
    for key in table if isinstance(table, dict) else ():
        if slug(key) in _OWN_KEYS - {"name", "weapons"}:
            cause = f"{slug(key)!r} is a key of the whole design; move it above {heading}"
            raise BadInput.at(where, cause)
