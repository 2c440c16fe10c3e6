"""The layouts of hard points in a rule set, and the mounts that it adds to HFVs."""

from collections.abc import Mapping
from typing import Annotated, Any, Final, Literal, get_args

from msgspec import Meta, Struct, to_builtins
from msgspec.structs import replace

from hfv.catalogue.die_text import listed
from hfv.catalogue.house_locations import added_locations, check_new_name, with_hfv
from hfv.catalogue.reading import convert, look_up
from hfv.catalogue.rule_set_format import (
    MOST_MOUNTS,
    MOST_MOUNTS_AT_A_LOCATION,
    MOST_MOUNTS_ON_AN_ARM,
    NONE,
    RuleSet,
)
from hfv.catalogue.rulebook import Rulebook, stock_rulebook
from hfv.errors import BadInput, Place, Where, within
from hfv.model.equipment import WeaponClass
from hfv.model.profile import Mount, Profile

Layout = dict[str, WeaponClass]
PASSIVE_CLASSES: Final = ("light-passive", "passive")


class OwnMount(Struct, frozen=True):
    """As a rule set writes it."""

    location: str = "body"
    arc: Annotated[int, Meta(ge=0, le=360)] = 90  # degrees, about the way that it faces
    bonus: Annotated[int, Meta(ge=-6, le=6)] = 0  # to hit
    rear: Literal["none", "light", "medium", "heavy", "massive"] = "none"
    twin: str = ""


def added_mounts(book: Rulebook) -> dict[str, OwnMount]:
    return {
        id: convert(
            {"location": mount.location, "arc": mount.degrees, "bonus": mount.bonus}
            | {"rear": mount.rear or NONE, "twin": mount.twin},
            OwnMount,
            id,
        )
        for id, mount in book.profiles["hfv"].mounts.items()
        if mount.location
    }


def with_mounts(book: Rulebook, rules: RuleSet, source: str) -> Rulebook:
    if not rules.mounts:
        return book
    mounts, hfv = added_mounts(book), book.profiles["hfv"]
    for id, change in rules.mounts.items():
        where = within(source, "mounts", id)
        if id not in mounts:
            check_new_name(id, where)
        usual = OwnMount(id if id in hfv.places else "body")
        mount = convert(to_builtins(mounts.get(id, usual)) | change, OwnMount, where)
        location = look_up("location", mount.location, hfv.places, within(where, "location"))
        mounts[id] = replace(mount, location=location)
    for id in rules.mounts:
        if mounts[id].twin:
            _pair(id, mounts, within(source, "mounts", id, "twin"))
    # One whose twin has been taken from it is single again.
    for id, mount in mounts.items():
        if mount.twin and mounts[mount.twin].twin != id:
            mounts[id] = replace(mount, twin="")
    return _mounted(book, mounts, within(source, "mounts"))


def _pair(id: str, mounts: dict[str, OwnMount], where: Where) -> None:
    twin = look_up("added mount", mounts[id].twin, mounts.keys() - {id}, where)
    other = mounts[twin].twin
    if other and look_up("added mount", other, mounts, where) != id:
        raise BadInput.at(where, f"{twin} is the twin of {other} already")
    mounts[id], mounts[twin] = replace(mounts[id], twin=twin), replace(mounts[twin], twin=id)


def _mounted(book: Rulebook, mounts: Mapping[str, OwnMount], where: Where) -> Rulebook:
    hfv = book.profiles["hfv"]
    profile = replace(hfv, mounts=hfv.mounts | {id: _built(mounts[id], hfv) for id in mounts})
    locations = [mount.location for mount in profile.mounts.values() if mount.location]
    if len(locations) > MOST_MOUNTS:
        raise BadInput.at(where, f"the limit is {MOST_MOUNTS} added mounts in all")
    for location in locations:
        arm = hfv.places[location].column == "arm"
        most = MOST_MOUNTS_ON_AN_ARM if arm else MOST_MOUNTS_AT_A_LOCATION
        if locations.count(location) > most:
            raise BadInput.at(where, f"too many on the {location}; the limit is {most} added")
    return with_hfv(book, profile)


def _built(mount: OwnMount, hfv: Profile) -> Mount:
    place = hfv.places[mount.location]
    return Mount(
        arc="quarter",
        degrees=mount.arc,
        location=mount.location,
        bonus=mount.bonus,
        arms=(place.side,) if place.column == "arm" and place.side else (),
        from_hips=hfv.is_low(mount.location),
        rear=None if mount.rear == "none" else mount.rear,
        twin=mount.twin,
    )


def with_brackets(book: Rulebook, rules: RuleSet, source: str) -> Rulebook:
    """So that a weapon critical can find each added mount."""
    if not (mounts := added_mounts(book)):
        return book
    book = _mounted(book, mounts, within(source, "mounts"))  # a location may have been lowered
    hfv = book.profiles["hfv"]
    brackets = dict(stock_rulebook().profiles["hfv"].brackets)
    brackets |= dict.fromkeys(added_locations(book), ())
    rolled = book.tables["hfv-body-mounts"].outcomes()
    for id, mount in mounts.items():
        own = hfv.places[mount.location].bracket
        for bracket in [own] if own else [] if id in rolled else ["left-body", "right-body"]:
            brackets[bracket] = (*brackets.get(bracket, (bracket,)), id)
    return with_hfv(book, replace(hfv, brackets=brackets))


def with_layouts(book: Rulebook, rules: RuleSet, source: str) -> Rulebook:
    for id, change in rules.hard_points.items():
        where = within(source, "hard-points", id)
        book = with_layout(book, id, change, where)
        for chassis in book.chassis.values():
            fits = book.hard_points[id].keys() <= book.profiles[chassis.kind].mounts.keys()
            if chassis.hard_points == id and not fits:
                raise BadInput.at(where, f"the {chassis.name} has this layout, and not its mounts")
    return book


def with_layout(book: Rulebook, id: str, change: Mapping[str, Any], where: Place) -> Rulebook:
    """A new one has only the mounts that it lists, unless it is `based-on` another."""
    classes = convert(change, dict[str, str], where)
    like = id
    if "based-on" in classes:
        like = look_up(
            "layout", classes.pop("based-on"), book.hard_points, within(where, "based-on")
        )
    layout: dict[str, Any] = dict(book.hard_points.get(like, {}))
    for name, size in classes.items():
        if name in added_locations(book) and name not in book.profiles["hfv"].mounts:
            book = _mounted(book, {name: OwnMount(name)}, within(where, name))
        known = (mount for profile in book.profiles.values() for mount in profile.mounts)
        mount = look_up("mount", name, known, within(where, name))
        layout[mount] = look_up("class", size, (*classes_for(mount), NONE), within(where, name))
    layout = {mount: size for mount, size in layout.items() if size != NONE}
    _check_one_kind(layout, book, where)
    return replace(book, hard_points=book.hard_points | {id: layout})


def classes_for(mount: str) -> list[WeaponClass]:
    """A passive's mount takes nothing else, and no other takes a passive."""
    layouts = stock_rulebook().hard_points.values()
    passive = any(layout.get(mount) in PASSIVE_CLASSES for layout in layouts)
    return [size for size in get_args(WeaponClass) if (size in PASSIVE_CLASSES) == passive]


def _check_one_kind(layout: Layout, book: Rulebook, where: Where) -> None:
    nearest = max(book.profiles.values(), key=lambda each: len(layout.keys() & each.mounts.keys()))
    if strange := [mount for mount in layout if mount not in nearest.mounts]:
        cause = f"it mixes kinds of unit: most of its mounts are the {nearest.name}'s, "
        raise BadInput.at(within(where, strange[0]), cause + f"but not {listed(strange, 'or')}")
