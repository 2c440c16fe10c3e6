"""What one run of a rule has read from a unit's stand-in, and written to it."""

from typing import TYPE_CHECKING, Any, Final, NoReturn

from hfv.model.unit import Unit
from hfv.odds.columns import UNKNOWN, Change
from hfv.odds.question import Untraceable
from hfv.odds.stand_ins import Refit, StandIn, StandInWeapon
from hfv.odds.states import Key, Write, rack_of

if TYPE_CHECKING:
    from hfv.odds.tracing import Tracer

_UNREAD: Final = object()


class Notes:
    def __init__(self, tracer: "Tracer", place: int) -> None:
        self._tracer = tracer
        self.place = place
        self.unit: Any = StandIn(self)
        self.fields: dict[str, Any] = {}  # those known on this path: the stand-in's own attributes
        self.unit.__dict__ = self.fields
        self.whole = False
        self._read: dict[str, Any] = {}
        self._changes: dict[str, tuple[Change, ...]] = {}

    def know(self, fields: dict[str, Any], whole: bool = False) -> None:
        """Start afresh, from the whole unit or from only those fields that are fixed."""
        self.fields.clear()
        self.fields.update(fields)
        self.whole = whole
        self._read = fields if whole else {}
        self._changes = {}

    def fetch(self, name: str) -> Any:
        value = self._tracer.look(self.place, name)
        if name == "weapons":
            value = tuple([StandInWeapon(self, self._read, *each) for each in value])
        self._read[name] = value
        for change in self._changes.pop(name, ()):
            value = change.applied(value)
        self.fields[name] = value
        return value

    def fetch_from_weapon(self, since: object, slot: int, name: str) -> Any:
        if since is not self._read:
            raise Untraceable("a rule reads a weapon as it was before an inner rule")
        return self._tracer.look(self.place, slot, name)

    def alter(self, name: str, change: Change) -> None:
        """Change a field without reading it, unless it has been read already."""
        if name in self.fields or name == "weapons":
            self.fields[name] = change.applied(getattr(self.unit, name))
        else:
            self._changes[name] = (*self._changes.get(name, ()), change)

    def lose_track_of(self, name: str) -> None:
        """It changes in a way that is not followed, so no later read of it can be answered."""
        self.fields.pop(name, None)
        self._changes[name] = _NOT_FOLLOWED

    def written(self) -> Write:
        packing, now = self._tracer.packing_of(self.place), self.fields
        fixed = packing.fixed
        for name, value in fixed.items():
            held = now.get(name, _UNREAD)
            if held is not value and held != value:
                self._tracer.unfix(self.place, name)
        values: list[tuple[Key, Any]] = []
        changes: dict[Key, tuple[Change, ...]] = {}
        for name, some in self._changes.items():
            if name not in now:
                if some[0] is _NOT_FOLLOWED[0]:
                    values.append((name, UNKNOWN))
                else:
                    changes[name] = some
        for name, value in now.items():
            was = self._read.get(name, _UNREAD)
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
                changes[slot] = (Refit(each.refit),)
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


_NOT_FOLLOWED: Final = (_NotFollowed(),)


def notes_on(unit: Any) -> Notes | None:
    return unit.notes if type(unit) is StandIn else None


class _Asked:
    """A field that a stand-in fetches when it is first read."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __get__(self, stand_in: Any, owner: object) -> Any:
        notes: Notes = stand_in.notes
        return notes.fetch(self.name)


for _name in Unit.__struct_fields__:
    setattr(StandIn, _name, _Asked(_name))
