"""A state as the plain data that a save holds, and the difference between two of them.

The keys written here are part of the save format. A field may be added to the model with a
default; renaming or removing one needs a new format and a migration.
"""

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec.structs import asdict

from hfv.catalogue.rulebook import Rulebook
from hfv.model.box import Box, box_at
from hfv.model.equipment import Armament, Cargo, loaded
from hfv.model.goals import Result
from hfv.model.state import Item, Marker, Passage, State, Step
from hfv.model.unit import Unit

Data = dict[str, Any]
LARGEST_FIGURE = 10_000_000


def _box(box: Box) -> list[int]:
    return list(box.figures())


def stored_thing(thing: Armament | Cargo) -> Data:
    return asdict(thing) | ({"weapon": thing.weapon.id} if isinstance(thing, Armament) else {})


def _plain(value: Any) -> Any:
    # Through JSON, so that it compares equal to the same data read back from a file.
    return msgspec.json.decode(msgspec.json.encode(value))


def unit_data(unit: Unit) -> Data:
    data = asdict(unit) | {"weapons": [stored_thing(each) for each in unit.weapons]}
    del data["dropped"]  # always empty between orders
    del data["profile"]  # the rulebook has it
    return {key: value for key, value in _plain(data).items() if value is not None}


def unit_from(data: Data, book: Rulebook) -> Unit:
    weapons = [armament_from(each, book) for each in data["weapons"]]
    unit = msgspec.convert(data | {"weapons": [], "profile": book.profiles[data["kind"]]}, Unit)
    unit.weapons = tuple(weapons)
    return unit


def armament_from(data: Data, book: Rulebook) -> Armament:
    round = book.rounds[data["ammunition"]] if data.get("ammunition") else None
    weapon = loaded(book.weapons[data["weapon"]], round, bool(data.get("double_load")))
    return msgspec.convert(data | {"weapon": weapon}, Armament)


def _marker(marker: Marker) -> Data:
    return asdict(marker) | {"box": _box(marker.box)}


def _item(item: Item) -> Data:
    return {"id": item.id, "thing": stored_thing(item.thing), "box": _box(item.box)}


# Each list in the state: how an entry is written, and whether it is filed by its id or its place.
_LISTS: dict[str, tuple[Callable[[Any], Any], bool]] = {
    "units": (unit_data, False),
    "boxes": (_box, False),
    "agenda": (lambda step: [_plain(step)], False),  # in a list, so that it is replaced whole
    "markers": (_marker, True),
    "items": (_item, True),
    "passages": (lambda passage: [asdict(passage)], False),
}
_FIGURES = ("turn", "phase", "next_id", "dice_rolled", "activations")
# Each is left out until it has something in it.
_TALLIES: dict[str, Any] = {
    "scores": tuple[int, ...],
    "beaten": tuple[str, ...],
    "have_fallen": tuple[int, ...],
}


def _filed(state: State | None, name: str) -> dict[int, Any]:
    entries = getattr(state, name) if state else ()
    return {each.id: each for each in entries} if _LISTS[name][1] else dict(enumerate(entries))


def changes(before: State | None, after: State) -> Data:
    """A JSON merge patch (RFC 7396). From no state at all, it is the whole snapshot."""
    patch: Data = {}
    for name, (write, _) in _LISTS.items():
        if before and getattr(before, name) == getattr(after, name):
            continue
        old, new = _filed(before, name), _filed(after, name)
        patch[name] = {str(key): None for key in old if key not in new}
        for key, entry in new.items():
            if key not in old:
                patch[name][str(key)] = write(entry)
            elif old[key] != entry:
                patch[name][str(key)] = difference(write(old[key]), write(entry))
    for name in _FIGURES:
        if not before or getattr(before, name) != getattr(after, name):
            patch[name] = getattr(after, name)
    for name in _TALLIES:
        if getattr(after, name) != (getattr(before, name) if before else ()):
            patch[name] = list(getattr(after, name))
    if after.result and not (before and before.result):
        patch["result"] = [_plain(after.result)]
    return patch


def difference(old: Any, new: Any) -> Any:
    if not isinstance(new, dict):
        return new
    gone = {key: None for key in old if key not in new}
    return gone | {key: value for key, value in new.items() if old.get(key) != value}


def apply_changes(snapshot: Data, patch: Data) -> None:
    for key, value in patch.items():
        if value is None:
            snapshot.pop(key, None)
        elif isinstance(value, dict):
            apply_changes(snapshot.setdefault(key, {}), value)
        else:
            snapshot[key] = value


def restore(snapshot: Data, book: Rulebook) -> State:
    """Raises whatever malformed data happens to cause. The caller reports a damaged save."""

    def listed(name: str) -> list[Any]:
        return [snapshot[name][key] for key in sorted(snapshot[name], key=int)]

    def box(data: Any) -> Box:
        figures = msgspec.convert(data, tuple[int, int, int, int, int])
        if max(map(abs, figures)) > LARGEST_FIGURE:
            raise ValueError("a counter is far off the table")
        return box_at(*figures)

    def item(data: Data) -> Item:
        thing = data["thing"]
        weapon = "weapon" in thing
        thing = armament_from(thing, book) if weapon else msgspec.convert(thing, Cargo)
        return Item(int(data["id"]), thing, box(data["box"]))

    figures: Data = {name: msgspec.convert(snapshot[name], int) for name in _FIGURES}
    figures |= {name: msgspec.convert(snapshot.get(name, ()), _TALLIES[name]) for name in _TALLIES}
    return State(
        **figures,
        result=msgspec.convert(snapshot["result"][0], Result) if "result" in snapshot else None,
        agenda=[msgspec.convert(each[0], Step) for each in listed("agenda")],
        passages=tuple(msgspec.convert(each[0], Passage) for each in listed("passages")),
        units=[unit_from(each, book) for each in listed("units")],
        boxes=[box(each) for each in listed("boxes")],
        markers=tuple(
            msgspec.convert(each | {"box": box(each["box"])}, Marker) for each in listed("markers")
        ),
        items=tuple(item(each) for each in listed("items")),
    )
