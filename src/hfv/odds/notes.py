"""What one run of a rule has read from a unit's stand-in, and written to it."""

from typing import TYPE_CHECKING, Any, Final, NoReturn

from hfv.model.unit import Unit
from hfv.odds.columns import UNKNOWN, Change
from hfv.odds.question import Untraceable
from hfv.odds.stand_ins import Refit, StandIn, StandInWeapon
from hfv.odds.states import NO_WRITE, Key, Write, rack_of

if TYPE_CHECKING:
    from hfv.odds.tracing import Tracer

_UNREAD: Final = object()


class Notes:
    def __init__(self, tracer: "Tracer", place: int) -> None:
        self._tracer = tracer
        self.place = place
        self.unit: Any = StandIn(self)
        self.fields: dict[str, Any] = {}  # the stand-in's own attributes: all, or those written
        self.unit.__dict__ = self.fields
        self.whole = False
        self._fixed: dict[str, Any] = {}
        self._read: dict[str, Any] = {}
        self._changes: dict[str, tuple[Change, ...]] = {}

    def know(self, fixed: dict[str, Any]) -> None:
        """Start afresh, from only those fields that are fixed."""
        self.fields.clear()
        self._changes.clear()
        self.whole, self._fixed, self._read = False, fixed, {}

    def know_whole(self, fields: dict[str, Any]) -> None:
        self.know({})
        self.fields.update(fields)
        self.whole, self._read = True, fields

    def fetch(self, name: str) -> Any:
        value = self._fixed.get(name, _UNREAD)
        if value is _UNREAD:
            value = self._read.get(name, _UNREAD)
        return self._look_up(name) if value is _UNREAD else value

    def _look_up(self, name: str) -> Any:
        value = self._tracer.look(self.place, name)
        if name == "weapons":
            value = tuple([StandInWeapon(self, self._read, *each) for each in value])
        self._read[name] = value
        if name in self._changes:
            for change in self._changes.pop(name):
                value = change.applied(value)
            self.fields[name] = value
        return value

    def fetch_from_weapon(self, since: object, slot: int, name: str) -> Any:
        if since is not self._read:
            raise Untraceable("a rule reads a weapon as it was before an inner rule")
        return self._tracer.look(self.place, slot, name)

    def alter(self, name: str, change: Change) -> None:
        """Change a field without reading it, unless it has been read already."""
        if name in self.fields or name in self._read or name in self._fixed or name == "weapons":
            self.fields[name] = change.applied(getattr(self.unit, name))
        else:
            before = self._changes.get(name)
            self._changes[name] = (change,) if before is None else (*before, change)

    def lose_track_of(self, name: str) -> None:
        """It changes in a way that is not followed, so no later read of it can be answered."""
        self.fields.pop(name, None)
        self._read.pop(name, None)
        self._changes[name] = _NOT_FOLLOWED

    def is_blank(self) -> bool:
        return not self.fields and not self._changes

    def written(self) -> Write:
        if self.is_blank():
            return NO_WRITE
        packing, now = self._tracer.packing_of(self.place), self.fields
        values: list[tuple[Key, Any]] = []
        changes: list[tuple[Key, tuple[Change, ...]]] = []
        for name, some in self._changes.items():
            if name not in now:
                if some[0] is _NOT_FOLLOWED[0]:
                    values.append((name, UNKNOWN))
                else:
                    changes.append((name, some))
        for name, value in now.items():
            was = self._read.get(name, _UNREAD)
            if was is value:
                continue
            if name in packing.fixed:
                if value != packing.fixed[name]:
                    self._tracer.unfix(self.place, name)
            elif name == "weapons":
                self._write_weapons(() if was is _UNREAD else was, value, values, changes)
            elif was != value:
                values.append((name, value))
        return packing.write_of(values, changes)

    def _write_weapons(
        self,
        before: tuple[Any, ...],
        after: tuple[Any, ...],
        values: list[tuple[Key, Any]],
        changes: list[tuple[Key, tuple[Change, ...]]],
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
                changes.append((slot, (Refit(each.refit),)))
        packing = self._tracer.packing_of(self.place)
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


_NOT_FOLLOWED: Final[tuple[Change, ...]] = (_NotFollowed(),)


def notes_on(unit: Any) -> Notes | None:
    return unit.notes if type(unit) is StandIn else None


class _Asked:
    """A field that a stand-in fetches, until it is written."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __get__(self, stand_in: Any, owner: object) -> Any:
        notes: Notes = stand_in.notes
        return notes.fetch(self.name)


for _name in Unit.__struct_fields__:
    setattr(StandIn, _name, _Asked(_name))
