"""What a traced rule is handed in place of a unit, to learn what it reads and writes."""

from typing import TYPE_CHECKING, Any, NoReturn

from msgspec import Struct

from hfv.model.equipment import Armament
from hfv.model.unit import Unit
from hfv.odds.question import Untraceable

if TYPE_CHECKING:
    from hfv.odds.notes import Notes


class _Opaque:
    """It can be read field by field and in no other way, so no use of it goes unseen."""

    __slots__ = ()
    __hash__ = None  # type: ignore[assignment]

    def __eq__(self, other: object) -> bool:
        if other is not self and isinstance(other, Unit | Armament | StandInWeapon):
            self._refuse()
        return other is self

    def _refuse(self, *_: object) -> NoReturn:
        raise Untraceable("a rule copies, prints or compares a whole unit or weapon")

    __reduce_ex__ = __repr__ = _refuse


class StandIn(_Opaque):
    """Holds the fields that are written on this path, and asks for any other."""

    __slots__ = ("__dict__", "notes")

    __class__ = Unit  # type: ignore[assignment]  # for isinstance

    def __init__(self, notes: "Notes") -> None:
        self.notes = notes


class Refit(Struct, frozen=True):
    values: tuple[tuple[str, Any], ...]

    def applied(self, old: Armament) -> Armament:
        return old.changed(**dict(self.values))


class StandInWeapon(_Opaque):
    """Each weapon has a column of its own, so that one can be forgotten and another kept."""

    __slots__ = ("__dict__", "_notes", "refit", "since", "slot")

    __class__ = Armament  # type: ignore[assignment]

    def __init__(self, notes: "Notes", since: object, slot: int, weapon: Any, mount: str) -> None:
        self._notes, self.since, self.slot = notes, since, slot
        self.weapon, self.mount = weapon, mount
        self.refit: tuple[tuple[str, Any], ...] = ()

    def fetch(self, name: str) -> Any:
        if self.refit and isinstance(derived := vars(Armament).get(name), property):
            return derived.__get__(self)
        value = self.__dict__[name] = self._notes.fetch_from_weapon(self.since, self.slot, name)
        return value

    def changed(self, **values: Any) -> "StandInWeapon":
        new = StandInWeapon(self._notes, self.since, self.slot, self.weapon, self.mount)
        new.refit = (*self.refit, *values.items())
        new.__dict__.update(new.refit)
        return new


class _Asked:
    """An attribute that a stand-in for a weapon fetches when it is first read."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __get__(self, stand_in: StandInWeapon, owner: object) -> Any:
        return stand_in.fetch(self.name)


def _properties(real: type[Struct]) -> dict[str, property]:
    return {name: each for name, each in vars(real).items() if isinstance(each, property)}


# A weapon's property is one view of it, which is what lets two faults count as one.
for _name in (*Armament.__struct_fields__, *_properties(Armament)):
    setattr(StandInWeapon, _name, _Asked(_name))
for _name, _property in _properties(Unit).items():
    setattr(StandIn, _name, _property)
