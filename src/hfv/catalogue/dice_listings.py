"""The rulebook's dice tables, laid out for the rule index."""

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from typing import Final

from hfv.catalogue import die_text
from hfv.catalogue.die_text import Rows, capital, runs_of_faces, spans, words
from hfv.catalogue.effect_text import Describer, name_of
from hfv.catalogue.rulebook import Rulebook, stock_rulebook
from hfv.model.effects import Critical
from hfv.model.profile import Place, Profile
from hfv.model.tables import Table

YOURS: Final = " (your house rules)"
ON_A_BIKE: Final = {"front-wheels": "Front wheel", "rear-wheels": "Rear wheel"}


class DiceListings(Describer):
    """Whatever house rules have changed is marked where it stands, since paper shows no notes."""

    def __init__(
        self, book: Rulebook, rule_of: Mapping[str, str], generated: frozenset[str]
    ) -> None:
        super().__init__(book)
        self.rule_of = rule_of  # the rule that is about each critical, if one is
        self.generated = generated  # those whose rule is not written by hand

    def faces(self, id: str, heading: str) -> Rows:
        table = self.table(id)
        rows = runs_of_faces(
            lambda face: (capital(words(table.outcome(face, face))),), table.naturals()
        )
        return ((table.dice_name(), heading), *rows)

    def totals(self, id: str, meanings: Mapping[str, str]) -> Rows:
        rows = ((span, meanings[outcome]) for span, outcome in die_text.totals(self.table(id)))
        return (("Total", "Result"), *rows)

    def spin(self) -> Rows:
        table = self.table("spin")
        figures = ((span, table.figures[outcome]) for span, outcome in die_text.totals(table))
        rows = ((span, f"{degrees}°", str(mph)) for span, (degrees, mph) in figures)
        return (("Total", "Turns through", "Loses (mph)"), *rows)

    def by_speed_factor(self, id: str) -> Rows:
        modifiers = self.table(id).figures["modifiers"]
        factors = *map(str, range(1, len(modifiers))), f"{len(modifiers)} or more"
        cells = (f"{each:+}" if each else "0" for each in modifiers)
        return ("Speed factor", *factors), ("Modifier", *cells)

    def modifiers(self, id: str) -> Rows:
        """What damage adds to a roll, the most first."""
        rows: dict[str, tuple[int, str]] = {}
        for critical in self.book.criticals.values():
            for effect in (each for each in critical.effects if each.modify == id):
                self.criticals[critical.id] = critical
                rule = self.rule_of.get(critical.id)
                label = capital(str(effect.label).replace("`", "'")) + f" (`{rule}`)" * bool(rule)
                rows.setdefault(str(effect.label), (effect.by, label + _mark(critical)))
        ordered = sorted(rows.values(), key=lambda row: -row[0])
        return (("Damage", "Add"), *((label, str(by)) for by, label in ordered)) if rows else ()

    # What becomes of a part.

    def results(self, ids: Sequence[str]) -> Rows:
        """One table, or several side by side with a row each where they differ."""
        tables = [self.table(id) for id in ids]
        first, rows = tables[0], list[tuple[str, ...]]()
        if any(each.dice != first.dice for each in tables):
            for table in tables:
                label = f"on {table.dice_name()}, {words(table.id)}"
                rows += [(f"{span} {label}", *row) for span, *row in self.results([table.id])[1:]]
            return (("Roll", "Result" + _mark(*tables), "Effect"), *rows)
        rolls = first.naturals()
        for cells, faces in groupby(rolls, lambda face: [self._result(t, face) for t in tables]):
            span = spans(faces)
            if len(set(cells)) == 1:
                rows.append((span, *cells[0]))
            else:
                rows += [(f"{span}, {words(id)}", *c) for id, c in zip(ids, cells, strict=True)]
        return ((first.dice_name(), "Result" + _mark(*tables), "Effect"), *rows)

    def _result(self, table: Table, face: int) -> tuple[str, str]:
        critical = self.book.criticals[table.critical_for(table.outcome(face, face))]
        return name_of(critical) + _mark(critical), capital(self.critical(critical.id))

    def own_results(self, profile: Profile, parts: Mapping[str, Sequence[str]], rule: str) -> Rows:
        """The tables of each part, for a kind that has its own versions of some results."""
        rows = [("Part", "d6", "Effect")]
        for part, ids in parts.items():
            tables = [self.table(id) for id in ids]
            each = [self._own_rows(profile, table, rule) for table in tables]
            if all(some == each[0] for some in each):
                rows += [(part + _mark(*tables), span, effect) for span, effect in each[0]]
                continue
            for table, some in zip(tables, each, strict=True):
                name = ON_A_BIKE.get(table.id, capital(words(table.id))) + _mark(table)
                rows += [(name, span, effect) for span, effect in some]
        return tuple(rows)

    def _own_rows(self, profile: Profile, table: Table, rule: str) -> list[tuple[str, ...]]:
        def effect(face: int, brief: bool = True) -> tuple[str]:
            id = table.critical_for(table.outcome(face, face))
            theirs, ours = (Describer(self.book).critical(id, whose) for whose in (None, profile))
            if brief and table.rule != rule and ours == theirs:
                return (f"As the same roll on `{table.rule}`",)
            return (capital(self.critical(id, profile)) + _mark(self.version_of(id, profile)),)

        # For one face alone, the effect itself takes no more room than a pointer to it.
        runs = (list(faces) for _, faces in groupby(table.naturals(), effect))
        dice = " on 2d6" * (table.dice == 2)
        return [(spans(faces) + dice, *effect(faces[0], brief=len(faces) > 1)) for faces in runs]

    # The target matrices.

    def matrix(self, profile: Profile, columns: Sequence[str]) -> Rows:
        # The last place of a column is one with a side, if it has any.
        by_column = {place.column: place for place in profile.places.values()}
        stock = stock_rulebook().profiles[profile.id].places
        added = [place.column for id, place in profile.places.items() if id not in stock]
        places = [by_column[column] for column in (*columns, *added)]
        tables = [self.table(each.table) for each in places]
        heads = [capital(words(p.column)) + _mark(t) for p, t in zip(places, tables, strict=True)]
        if any(each.dice != tables[0].dice for each in tables) or len(added) > 1:
            # They cannot stand side by side, so each comes under the last.
            return (
                ("Where", "Roll", "Critical"),
                *(
                    (head, f"{span} on {table.dice_name()}", cell)
                    for head, place, table in zip(heads, places, tables, strict=True)
                    for span, cell in self._side_by_side(profile, [place])
                ),
            )
        return (
            (tables[0].dice_name(), *heads),
            *_without_repeats(self._side_by_side(profile, places)),
        )

    def _side_by_side(self, profile: Profile, places: Sequence[Place]) -> list[tuple[str, ...]]:
        rolls = self.table(places[0].table).naturals()
        return runs_of_faces(
            lambda face: tuple(self._cell(profile, p, face) for p in places), rolls
        )

    def _cell(self, profile: Profile, place: Place, face: int) -> str:
        first = self.table(place.table)
        outcome = first.outcome(face, face)
        if outcome not in first.again:
            name, mounts = self._part(profile, place, outcome, first)
            return capital(name) + f" ({mounts})" * bool(mounts)
        second = self.table(first.again[outcome])

        def inner(id: str) -> str:
            name, mounts = self._part(profile, place, id, second)
            return name + f", then {mounts.replace(', ', ' or ')}" * bool(mounts)

        return f"({_on_its_dice(second, inner)}){_mark(second)}"

    def _part(self, profile: Profile, place: Place, id: str, table: Table) -> tuple[str, str]:
        """What to call it, and the roll for a weapon's mount if there is one."""
        critical, rule = self.book.criticals[id], self.rule_of.get(id)
        name = ON_A_BIKE.get(id, name_of(critical)) if profile.ridden else name_of(critical)
        name = name[0].lower() + name[1:]
        first = critical.effects[0].call if critical.effects else None
        if first == "pick-weapon" and id not in self.generated:
            return self._weapon(profile, place)
        # The text of a car's or bike's matrix says where to look up its usual parts.
        if not rule or not (profile.legs or table.changed or id in self.generated):
            return name, ""
        link = f"`{rule}`" if rule == f"crit-{id}" else f"{name}: `{rule}`"
        return link + ", or a massive weapon" * (first == "built-on-weapon" and profile.legs), ""

    def _weapon(self, profile: Profile, place: Place) -> tuple[str, str]:
        def bracket(id: str) -> str:
            pair = profile.pairs.get(id)
            nearer = pair and pair.nearer and place.side
            return f"the {words(id)} towards the firer" if nearer else words(id)

        if place.mount_table:
            return "weapon", _on_its_dice(self.table(place.mount_table), bracket)
        if place.bracket in profile.pairs:
            return bracket(place.bracket), ""
        return (
            f"a weapon on that {place.column}" if place.side else f"{words(place.column)} weapon",
            "",
        )


def _on_its_dice(table: Table, name: Callable[[str], str]) -> str:
    return "2d6: " * (table.dice == 2) + die_text.listed_faces(table, name)


def _mark(*things: Table | Critical) -> str:
    changed = (each.changed if isinstance(each, Table) else each.source for each in things)
    return YOURS * any(each in (True, "house") for each in changed)


def _without_repeats(rows: list[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """A second roll that the row above has too is not spelt out again."""
    shortened = rows[:1]
    for number, row in enumerate(rows[1:], 1):
        cells = []
        for column, cell in enumerate(row):
            first = next(each for each in rows[: number + 1] if each[column] == cell)
            cells.append(f"As {first[0]}" if first is not row and cell.startswith("(") else cell)
        shortened.append(tuple(cells))
    return shortened
