"""What a critical does, in plain English. `this` names a rule, as in the rule index."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Final

from hfv.catalogue import die_text
from hfv.catalogue.die_text import capital, listed, words
from hfv.catalogue.rulebook import Rulebook
from hfv.model.effects import Critical, Effect, Function, Part, WeaponState, blast_limit
from hfv.model.profile import Profile
from hfv.model.tables import Table

FIGURES: Final = {"max-speed": "maximum speed"}
IN_MPH: Final = ("max-speed", "speed")
SHARES: Final = {3: "a third", 4: "a quarter"}

PARTS: Final[dict[Part, str]] = {
    "arm": "the HFV can never again use that arm, anything mounted on it, or a weapon that needs "
    "both hands. The equipment itself is not destroyed",
    "hand": "from now on that arm attacks as one with no hand (`punch`), and cannot help to carry "
    "a massive handheld weapon",
    "leg": "the HFV drags that leg. With both legs destroyed it cannot move, though it remains "
    "upright for as long as it passes its fall checks",
    "engine": "the engine is disabled",
    "generator": "lasers, turrets and missile guidance fail immediately",
    "vdu": "turrets and missile pods stop working",
    "fuel-tank": "the tank blows up",
    "axle": "the axle breaks: each move from now on ends with a hazard at 40, and when the car "
    "stops it is a `wreck`",
    "tyre": "from now on, ending a move above the maximum speed is a hazard with that limit",
    "driver": "the vehicle has `no-driver`",
}
NO_RIDER: Final = "the bike has no rider, and its next move is a `bike-roll`"
WEAPON_STATES: Final[dict[WeaponState, str]] = {
    "damaged": "the weapon loses 2 accuracy. Roll d6 before each use, even for a dummy: on "
    "{face[damaged-weapon][no-shot]} it does not fire",
    "jammed": "roll d6 each time you try the weapon: {face[jammed-weapon][clears]} frees it for "
    "good, and it fires",
    "disabled": "the weapon stops working",
    "destroyed": "the weapon is gone",
}
# One that ends in a comma is a condition, and runs on into the next effect.
FUNCTIONS: Final[dict[Function, str]] = {
    "built-on-weapon": "",
    "if-explosive": "for a grenade launcher or mine layer,",
    "jam-arm": "for a while the HFV cannot use that arm, anything mounted on it, or a weapon that "
    "needs both hands. The jam lasts at least to the end of this turn",
    "leak-fuel": "a `fuel-leak` starts",
    "limit-gears": "it can never go above its present speed factor",
    "lose-wheel": "the wheel comes off: above 80 mph that is a `crash` with `road-damage` at once, "
    "and otherwise the next move is a `bike-roll`",
    "pick-link": "roll once among this facing's weapons on the target matrix. If one is there,",
    "pick-passive": "if it has a passive,",
    "pick-weapon": "find the weapon struck, as on the target matrix. If one is there,",
    "slow-to-maximum": "",
    "split-tyre": "roll d6 after each move; if it is below the speed factor, the tyre is destroyed",
    "wound-limb": "roll d6 for the limb ({limbs}), and again for left or right. An arm costs 2 "
    "skill and a leg 1. Losing both arms or both legs leaves `no-driver`",
    "wreck-if-stopped": "",
}
# These take in rulings of ours, which a rule from the article or a book keeps apart.
FUNCTIONS_IN_FULL: Final[dict[Function, str]] = FUNCTIONS | {
    "built-on-weapon": "if a weapon has replaced that hand, it rolls on `crit-weapon` and that is "
    "all. Otherwise,",
    "if-explosive": "for a high-explosive weapon or a mine layer,",
    "slow-to-maximum": "if it is still upright, it slows to its maximum speed immediately",
    "wreck-if-stopped": "if it has stopped with a broken axle, it is a `wreck` now",
}
CHECKS: Final = {"fall": "make a `fall-check`", "control": "the vehicle goes out of control"}


def name_of(critical: Critical) -> str:
    """A player's name for it must not read as a mention of a rule."""
    return critical.name.replace("`", "'")


class FacesOf:
    """For `{face[TABLE][OUTCOME]}`."""

    def __init__(self, book: Rulebook) -> None:
        self.book = book

    def __getitem__(self, id: str) -> dict[str, str]:
        table = self.book.tables[id]
        outcomes = die_text.faces_by_outcome(table)
        return {outcome: die_text.roll_giving(table, outcome) for outcome in outcomes}


class Describer:
    """Words the parts of a rulebook for one rule, and remembers which it was asked for."""

    def __init__(self, book: Rulebook) -> None:
        self.book = book
        self.tables: dict[str, Table] = {}
        self.criticals: dict[str, Critical] = {}

    def table(self, id: str) -> Table:
        return self.tables.setdefault(id, self.book.tables[id])

    def version_of(self, id: str, profile: Profile | None) -> Critical:
        return self.book.criticals[profile.instead.get(id, id) if profile else id]

    def critical(self, id: str, profile: Profile | None = None, in_full: bool = False) -> str:
        """Sentences, with no stop after the last. A profile may have its own version."""
        critical = self.version_of(id, profile)
        self.criticals[critical.id] = critical
        in_full = in_full or critical.source == "house"
        said = self.effects(critical.effects, profile, in_full)
        if critical.once:
            said += ". On the same unit a second time, it comes to nothing"
        elif critical.wasted_if and in_full:
            said += f". If the {words(critical.wasted_if)} is gone already, it comes to nothing"
        return said

    def effects(
        self, effects: Sequence[Effect], profile: Profile | None = None, in_full: bool = False
    ) -> str:
        """In the order in which they happen, and with a small letter to start."""
        if not any(map(_is_condition, effects)):
            # With nothing to cut them short, those that matter only later read better last.
            effects = sorted(effects, key=lambda e: e.modify == "stand-roll" or e.disable == "tyre")
        said = ""
        for clause in filter(None, self._clauses(effects, profile, in_full)):
            runs_on = not said or said.endswith(",")
            said = f"{said} {clause}".lstrip() if runs_on else f"{said}. {capital(clause)}"
        return f"{said} nothing more happens" if said.endswith(",") else said or "nothing happens"

    def _clauses(
        self, effects: Sequence[Effect], profile: Profile | None, in_full: bool
    ) -> Iterator[str]:
        done = 0
        for kind, run in groupby(effects, key=lambda effect: _kind_of_list(effect, in_full)):
            alike = list(run)
            if kind == "losses":
                yield "lose " + listed([_amount(str(each.change), -each.by) for each in alike])
            elif kind == "caps":
                yield "from now on, " + listed([_cap(each) for each in alike])
            for place, effect in enumerate([] if kind else alike, done):
                if effect.save:
                    yield self._save(self.table(effect.save), len(effects) - place - 1)
                else:
                    before = effects[place - 1] if place else None
                    follows = before and effect.check == "fall" and not _is_condition(before)
                    yield "then " * bool(follows) + self._clause(effect, profile, in_full)
            done += len(alike)

    def _clause(self, effect: Effect, profile: Profile | None, in_full: bool) -> str:
        if effect.change:
            return _change(effect, in_full)
        if effect.modify:
            once = ", however often this happens" * in_full
            return self._modifier(effect, self.book.tables[effect.modify]) + once
        if effect.disable:
            rider = effect.disable == "driver" and profile and profile.ridden
            return NO_RIDER if rider else PARTS[effect.disable]
        if effect.check:
            adverse = effect.adverse and effect.check == "fall"
            return CHECKS[effect.check] + " with `adverse-control` in place of optimum" * adverse
        if effect.hazard is not None:
            return f"take a hazard at {effect.hazard}"
        if effect.hit is not None:
            return _hit(effect, effect.hit)
        if effect.roll:
            return self._roll(self.book.tables[effect.roll], profile)
        if effect.call == "pick-link" and profile and profile.link_table:
            mounts = die_text.listed_faces(self.table(profile.link_table))
            return f"roll d6 for a weapon ({mounts}). If it is fitted,"
        if effect.call:
            sentence = (FUNCTIONS_IN_FULL if in_full else FUNCTIONS)[effect.call]
        else:
            assert effect.weapon
            sentence = WEAPON_STATES[effect.weapon]
        limbs = die_text.listed_faces(self.book.tables["which-limb"])
        return sentence.format(face=FacesOf(self.book), limbs=limbs)

    def _modifier(self, effect: Effect, table: Table) -> str:
        roll = f"`{table.id}`"
        if table.rule != table.id:
            roll = f'"{words(table.id)}" roll' + f" (`{table.rule}`)" * bool(table.rule)
        return f"from now on its {roll} is at {effect.by:+}"

    def _save(self, table: Table, effects_after: int) -> str:
        if table.less_speed:
            return f"roll {table.dice_name()}: if it is below the speed factor,"
        if not table.plus_damage:
            fails = (each for each in table.outcomes() if each != table.saves)
            rolls = " or ".join(die_text.roll_giving(table, each) for each in fails)
            return f"roll {table.dice_name()}: on {rolls or 'no roll at all'},"
        roll = "roll d6 and add the hit's damage: on"
        if effects_after > 1:  # one "on 7 or more" would seem to cover only the first
            return f"{roll} {die_text.totals_giving(table, table.saves)} that is all. Otherwise,"
        fails = (span for span, outcome in die_text.totals(table) if outcome != table.saves)
        return f"{roll} {' or '.join(fails)},"

    def _roll(self, table: Table, profile: Profile | None) -> str:
        if not table.plus_damage:
            tables = self.book.tables.values()
            shared = sum((each.rule, each.purpose) == (table.rule, "result") for each in tables) > 1
            return f"roll {f'for {words(table.id)} ' * shared}on `{table.rule}`"
        results = (
            f". On {span}, {self.critical(table.critical_for(outcome), profile)}"
            for span, outcome in die_text.totals(self.table(table.id))
        )
        return "roll d6 and add the hit's damage" + "".join(results)


def _is_condition(effect: Effect) -> bool:
    return bool(effect.save or (effect.call and FUNCTIONS_IN_FULL[effect.call].endswith(",")))


def _kind_of_list(effect: Effect, in_full: bool) -> str:
    """Neighbours of one kind share a sentence."""
    plain = effect.divide == 1 and effect.at_most is None and not (effect.floor and in_full)
    return "losses" if effect.change and effect.by < 0 and plain else "caps" if effect.cap else ""


def _amount(figure: str, amount: int) -> str:
    return f"{amount} {'mph of ' * (figure in IN_MPH)}{FIGURES.get(figure, figure)}"


def _cap(effect: Effect) -> str:
    figure = str(effect.cap)
    return f"{FIGURES.get(figure, figure)} is at most {effect.at_most}{' mph' * (figure in IN_MPH)}"


def _change(effect: Effect, in_full: bool) -> str:
    figure, steps = str(effect.change), []
    if effect.divide == 2:
        steps.append("is halved")
    elif effect.divide in SHARES:
        steps.append(f"drops to {SHARES[effect.divide]}, rounded down")
    elif effect.divide > 1:
        steps.append(f"is divided by {effect.divide}, rounded down")
    if effect.by:
        steps.append(f"{'drops' if effect.by < 0 else 'rises'} by {abs(effect.by)}")
    if effect.at_most is not None:
        still = " if it is still higher" if steps else " if it is higher"
        steps.append(f"drops to {effect.at_most}{still}" if effect.at_most else "becomes 0")
    said = f"{FIGURES.get(figure, figure)} {', and '.join(steps)}"
    said += " on the spot" * (figure == "speed")
    return said + f", but not below {effect.floor}" * bool(effect.floor and in_full)


def _hit(effect: Effect, damage: int) -> str:
    struck = f"the {effect.where} takes" if effect.where else "take"
    if not effect.he:
        return f"{struck} a {damage:+} hit" + " in the same place" * (not effect.where)
    return f"{struck} a {damage:+} high-explosive hit, with a hazard at {blast_limit(damage)}"
