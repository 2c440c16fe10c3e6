"""What a traced rule is handed in place of a unit, to learn what it reads and writes."""

from itertools import islice
from typing import Any, Final, NoReturn, Protocol

from msgspec import Struct

from hfv.model.equipment import Armament
from hfv.model.unit import Unit
from hfv.odds.columns import UNKNOWN, Change
from hfv.odds.question import Untraceable
from hfv.odds.states import Key, Packing, Write, rack_of

_UNREAD: Final = object()


class Retrace(BaseException):
    """A guess has failed and been dropped, and with it the trees that rested on it."""


class Watcher(Protocol):
    def packing_of(self, place: int) -> Packing: ...
    def look(self, place: int, key: Key, view: str | None = None) -> Any: ...
    def unfix(self, place: int, name: str) -> NoReturn: ...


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
    """Holds the fields that are known on this path, and asks for any other."""

    __slots__ = ("__dict__", "_base", "_changes", "_read", "_watcher", "place", "whole")

    __class__ = Unit  # type: ignore[assignment]  # for isinstance

    def __init__(self, watcher: Watcher, place: int) -> None:
        self._watcher = watcher
        self.place = place
        self.know({})

    def know(self, fields: dict[str, Any], whole: bool = False) -> None:
        """Start afresh, from the whole unit or from only those fields that are fixed."""
        self.__dict__ = fields.copy()
        self.whole = whole
        self._base = fields
        self._read: dict[str, Any] = fields if whole else {}
        self._changes: dict[str, tuple[Change, ...]] = {}

    def fetch(self, name: str) -> Any:
        value = self._watcher.look(self.place, name)
        if name == "weapons":
            value = tuple([StandInWeapon(self, self._read, *each) for each in value])
        self._read[name] = value
        for change in self._changes.pop(name, ()):
            value = change.applied(value)
        self.__dict__[name] = value
        return value

    def fetch_from_weapon(self, since: object, slot: int, name: str) -> Any:
        if since is not self._read:
            raise Untraceable("a rule reads a weapon as it was before an inner rule")
        return self._watcher.look(self.place, slot, name)

    def alter(self, name: str, change: Change) -> None:
        """Change a field without reading it, unless it has been read already."""
        if name in self.__dict__ or name == "weapons":
            self.__dict__[name] = change.applied(getattr(self, name))
        else:
            self._changes[name] = (*self._changes.get(name, ()), change)

    def lose_track_of(self, name: str) -> None:
        """It changes in a way that is not followed, so no later read of it can be answered."""
        self.__dict__.pop(name, None)
        self._changes[name] = _NOT_FOLLOWED

    def written(self) -> Write:
        packing, now, read = self._watcher.packing_of(self.place), self.__dict__, self._read.get
        fixed = packing.fixed
        if not fixed.items() <= now.items():
            name = next(name for name in fixed if now.get(name, _UNREAD) != fixed[name])
            self._watcher.unfix(self.place, name)
        values: list[tuple[Key, Any]] = []
        changes: dict[Key, tuple[Change, ...]] = {}
        for name, some in self._changes.items():
            if name not in now:
                if some[0] is _NOT_FOLLOWED[0]:
                    values.append((name, UNKNOWN))
                else:
                    changes[name] = some
        for name, value in islice(now.items(), 0 if self.whole else len(self._base), None):
            was = read(name, _UNREAD)
            if was is value or name in fixed:
                continue
            if name == "weapons":
                self._write_weapons(() if was is _UNREAD else was, value, values, changes)
            elif was != value:
                values.append((name, value))
        return packing.write(values, changes)

    def _write_weapons(
        self,
        before: tuple[Any, ...],
        after: tuple[Any, ...],
        values: list[tuple[Key, Any]],
        changes: dict[Key, tuple[Change, ...]],
    ) -> None:
        old, new = _by_slot(before), _by_slot(after)
        if not old or rack_of(old.items()) != rack_of(new.items()):
            values.append(("weapons", rack_of(new.items())))
        for slot, each in new.items():
            if not isinstance(each, StandInWeapon):
                if each is not old.get(slot):
                    values.append((slot, each))
            elif each.since is not self._read:
                raise Untraceable("a rule moves a weapon past an inner rule, or to another unit")
            elif each.refit:
                changes[slot] = (_Refit(each.refit),)
        packing = self._watcher.packing_of(self.place)
        # An empty slot is put back as it was, so that how it was left keeps no states apart.
        values += [(slot, packing.column(slot).values[0]) for slot in old if slot not in new]


def _by_slot(weapons: tuple[Any, ...]) -> dict[int, Any]:
    slots = {getattr(each, "slot", index): each for index, each in enumerate(weapons)}
    if len(slots) < len(weapons):
        raise Untraceable("a rule copies a weapon")
    return slots


class _NotFollowed:
    def applied(self, old: Any) -> NoReturn:
        raise Untraceable("a rule reads a record that odds do not keep")


_NOT_FOLLOWED: Final = (_NotFollowed(),)


class _Refit(Struct, frozen=True):
    values: tuple[tuple[str, Any], ...]

    def applied(self, old: Armament) -> Armament:
        return old.changed(**dict(self.values))


class StandInWeapon(_Opaque):
    """Each weapon has a column of its own, so that one can be forgotten and another kept."""

    __slots__ = ("__dict__", "_unit", "refit", "since", "slot")

    __class__ = Armament  # type: ignore[assignment]

    def __init__(self, unit: StandIn, since: object, slot: int, weapon: Any, mount: str) -> None:
        self._unit, self.since, self.slot = unit, since, slot
        self.weapon, self.mount = weapon, mount
        self.refit: tuple[tuple[str, Any], ...] = ()

    def fetch(self, name: str) -> Any:
        derived = vars(Armament).get(name)
        if self.refit and isinstance(derived, property):
            return derived.__get__(self)
        value = self.__dict__[name] = self._unit.fetch_from_weapon(self.since, self.slot, name)
        return value

    def changed(self, **values: Any) -> "StandInWeapon":
        new = StandInWeapon(self._unit, self.since, self.slot, self.weapon, self.mount)
        new.refit = (*self.refit, *values.items())
        new.__dict__.update(new.refit)
        return new


class _Asked:
    """An attribute that a stand-in fetches when it is first read."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __get__(self, stand_in: StandIn | StandInWeapon, owner: object) -> Any:
        return stand_in.fetch(self.name)


def _imitate(stand_in: type, real: type[Struct]) -> None:
    derived = {name: each for name, each in vars(real).items() if isinstance(each, property)}
    for name in (*real.__struct_fields__, *derived):
        # A weapon's property is one view of it, which is what lets two faults count as one.
        setattr(stand_in, name, derived[name] if real is Unit and name in derived else _Asked(name))


_imitate(StandIn, Unit)
_imitate(StandInWeapon, Armament)
