"""Whether a rule and its arguments can be kept apart from the rule that calls them."""

from types import BuiltinFunctionType, FunctionType, ModuleType, NoneType
from typing import Final

from msgspec import Struct
from msgspec.structs import astuple

_SIMPLE: Final = frozenset((NoneType, bool, int, float, str))


def is_sealed(value: object) -> bool:
    """It holds no unit, and nothing that can change."""
    if isinstance(value, Struct) and value.__struct_config__.frozen:
        value = astuple(value)
    if isinstance(value, tuple):
        return all(type(each) in _SIMPLE or is_sealed(each) for each in value)
    if isinstance(value, FunctionType):
        defaults = value.__defaults__, *(value.__kwdefaults__ or {}).values()
        return not value.__closure__ and is_sealed(defaults)
    # A compiled rule is a built-in function.
    return isinstance(value, BuiltinFunctionType) and isinstance(value.__self__, ModuleType)
