"""A plan as the text of a scenario file."""

import re
from typing import Any

import tomli_w
from msgspec import Struct, to_builtins
from msgspec.structs import fields

from hfv.battle.plan import Plan
from hfv.model.wear import Wear

# A line break in a string is escaped, so this can only match a point.
_POINT = re.compile(r"\[\n *([-\d.e]+),\n *([-\d.e]+),\n *\]")


def _without_defaults(value: Any) -> Any:
    if isinstance(value, Wear):
        return to_builtins(value)  # which keeps the tags of its marks
    if isinstance(value, Struct):
        usual = {
            each.name: each.default_factory() if callable(each.default_factory) else each.default
            for each in fields(value)
        }
        return {
            each.encode_name: _without_defaults(own)
            for each in fields(value)
            if (own := getattr(value, each.name)) != usual[each.name]
        }
    if isinstance(value, tuple):
        return [*map(_without_defaults, value)]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def as_toml(plan: Plan) -> str:
    """It leaves out every key that has its default."""
    return _POINT.sub(r"[\1, \2]", tomli_w.dumps(_without_defaults(plan)))
