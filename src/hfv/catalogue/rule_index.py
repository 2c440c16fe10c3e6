"""Every rule in players' words, with where it comes from and how we read it.

The words are in data/rules, one file a chapter. They never repeat a number that the Rulebook
holds. They name it:

    {kick_damage}              any field of Numbers or Options
    {mounts[hfv][left-arm]}    the largest class of a mount
    {total[TABLE][OUTCOME]}    the totals that give it: "4 or more"
    {face[TABLE][OUTCOME]}     the same for a bare die: "a 6", "an odd roll"
    {faces[TABLE]}             every outcome of a bare die: "1-2 roof, 3 left, ..."
    {dice[TABLE]}              what it is rolled with: "d6" or "2d6"
    {system[ID]}               what a system does
    {effects[CRITICAL]}        what it does
    {increment[PROFILE]}       what a damage increment costs

Or they ask for a whole table with `lists`:

    chassis:NAME               that chassis, or all with that layout of mounts
    pedestrians                the pedestrian chassis
    weapons:CLASS,...          the weapons of those classes
    passives:KIND,...          the layers of those passives
    mounts:LAYOUT              the mounts of that layout
    systems, system:ID         all the systems, or the prices of one
    rounds, rounds:ID          all the special rounds, or one
    armour:KIND,...            the price of extra armour
    double-loads               the weapons that can be double-loaded
    option                     the values of the option of this rule's name, with its `meanings`
    faces:TABLE,HEADING        the outcome of each face
    totals:TABLE               the outcome of each total, as the rule's `meanings` word it
    spin                       the spin table
    by-speed-factor:TABLE      its modifier for each speed factor
    modifiers:TABLE            what criticals add to it
    matrix:PROFILE,COLUMN,...  a target matrix
    results:TABLE,...          the critical for each face, and its effects
    own-results:PROFILE,PART=TABLE+...,...   the same, where that profile's differ

A rule names another as `its-id`, which readers get as that rule's `mention`.

A critical that no rule is written about gets an entry of its own, `crit-ID`. So do a rule set's
tables and layouts: `house-table-ID` and `house-mounts-ID`.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache

import msgspec
from msgspec.structs import asdict, replace

from hfv.catalogue import die_text
from hfv.catalogue.critical_entries import entry_id, left_to_road_damage, needing_entries
from hfv.catalogue.dice_listings import DiceListings
from hfv.catalogue.die_text import Rows, capital
from hfv.catalogue.effect_text import FacesOf, name_of
from hfv.catalogue.equipment_listings import Entries, equipment_listing
from hfv.catalogue.generated_rules import entry_for_critical, own_tables_and_mounts
from hfv.catalogue.reading import DATA, look_up, matches, names_in, read_toml
from hfv.catalogue.rule_entry import Chapter, Rule, Ruling
from hfv.catalogue.rule_marks import notes_of_changes
from hfv.catalogue.rulebook import Options, Rulebook, stock_rulebook
from hfv.catalogue.system_text import system_text

__all__ = ["Chapter", "Rule", "Ruling"]

# How one rule mentions another.
REFERENCE = re.compile(r"`([^`]+)`")


def rule_index(book: Rulebook) -> dict[str, Rule]:
    """Every rule by its id, in teaching order. Aliases are left to find_rule."""
    return {rule.id: rule for chapter in chapters(book) for rule in chapter.rules}


@lru_cache(maxsize=8)
def mentions(book: Rulebook) -> dict[str, str]:
    """The words that stand for each `reference` in a sentence, by id or alias."""

    def said(rule: Rule) -> str:
        if rule.id.startswith("house-table-"):
            return f"the {rule.title.lower()}"
        if rule.id.startswith("crit-"):  # by its title, which house rules may change
            return rule.title[0].lower() + rule.title[1:]
        return rule.mention or die_text.words(rule.id)

    rules = rule_index(book).values()
    return {name: said(rule) for rule in rules for name in (*rule.aliases, rule.id)}


def phrases(text: str, book: Rulebook) -> Iterator[tuple[str, str]]:
    """The text in pieces, each with the id of the rule that it mentions, or with none."""
    known, done = mentions(book), 0
    for reference in REFERENCE.finditer(text):
        # A house weapon's name may have backticks of its own.
        if words := known.get(reference[1]):
            yield text[done : reference.start()], ""
            yield words if reference.start() else capital(words), reference[1]
            done = reference.end()
    yield text[done:], ""


def in_words(text: str, book: Rulebook, form: str = "{words}") -> str:
    """With each `reference` as a sentence says it. `form` may use its {id} too."""
    return "".join(
        form.format(id=id, words=words) if id else words for words, id in phrases(text, book)
    )


def find_rule(name: str, book: Rulebook) -> Rule:
    """The rule with this id or alias, or the one that lists this weapon or chassis."""
    names = rule_index(book)
    rules = tuple(names.values())
    # Ids come first, so that a house weapon cannot hide a rule by taking its name.
    for rule in rules:
        for alias in rule.aliases:
            names.setdefault(alias, rule)
    for rule in rules:
        for entry in rule.entries:
            names.setdefault(entry, rule)
    titles = [(rule.title, rule.id) for rule in rules]
    if not matches(name, names, titles):
        titles += [*names_in(book.chassis), *names_in(book.weapons)]
        titles += [*names_in(book.systems), *names_in(book.rounds)]
    return names[look_up("rule", name, names, printed=titles)]


@cache
def _written_chapters() -> tuple[Chapter, ...]:
    paths = sorted((DATA / "rules").glob("*.toml"))
    return tuple(msgspec.convert(read_toml(path), Chapter) for path in paths)


@lru_cache(maxsize=8)
def chapters(book: Rulebook) -> tuple[Chapter, ...]:
    """The rules in teaching order, with the numbers, tables and options of this rulebook."""
    written = [rule for chapter in _written_chapters() for rule in chapter.rules]
    rule_of = {id: rule.id for rule in written for id in rule.criticals}
    taken = {name for rule in written for name in (rule.id, *rule.aliases)}
    generated = []
    for critical in list(needing_entries(book, rule_of)):
        rule = entry_for_critical(critical, entry_id(critical, taken), book)
        if critical.source != "house" and critical.id in left_to_road_damage(book):
            road_damage = next(each for each in written if each.id == "road-damage")
            rule = replace(rule, source=road_damage.source, cite=road_damage.cite)
        generated.append(rule)
        rule_of[critical.id] = rule.id
        taken.add(rule.id)

    def listings() -> DiceListings:
        ids = frozenset(id for rule in generated for id in rule.criticals)
        return DiceListings(book, rule_of, ids)

    filled = [
        Chapter(
            chapter.title,
            _fill(chapter.intro, _values(listings())),
            tuple(_filled_rule(rule, listings()) for rule in chapter.rules),
        )
        for chapter in _written_chapters()
    ]
    if generated:
        intro = "The chapters above do not describe these. Each is marked with its source."
        filled.append(Chapter("More criticals", intro, tuple(generated)))
    if own := own_tables_and_mounts(book, listings):
        filled.append(Chapter("More tables and mounts", "Your house rules set these.", tuple(own)))
    return tuple(filled)


class _Each:
    """For `{name[KEY]}`, worked out only when it is asked for."""

    def __init__(self, value_of: Callable[[str], object]) -> None:
        self.value_of = value_of

    def __getitem__(self, key: str) -> object:
        return self.value_of(key)


def _values(shown: DiceListings) -> dict[str, object]:
    book = shown.book

    def totals(id: str) -> _Each:
        return _Each(lambda outcome: die_text.totals_giving(shown.table(id), outcome))

    named = {
        "mounts": _Each(lambda id: _Each(lambda mount: book.hard_points[id].get(mount, "none"))),
        "dice": _Each(lambda id: shown.table(id).dice_name()),
        "system": _Each(lambda id: system_text(book.systems[id], book).replace("`", "'")),
        "total": _Each(totals),
        "face": FacesOf(book),
        "faces": _Each(lambda id: die_text.listed_faces(shown.table(id))),
        "effects": _Each(lambda id: capital(shown.critical(id))),
        "increment": _Each(lambda id: shown.effects(book.profiles[id].increment)),
    }
    return asdict(book.numbers) | asdict(book.options) | named


def _fill(text: str, values: Mapping[str, object]) -> str:
    # The files wrap their lines; whoever shows the text wraps it afresh.
    return " ".join(text.split()).format_map(values)


def _filled_rule(rule: Rule, shown: DiceListings) -> Rule:
    values = _values(shown)
    text = _fill(rule.text, values)
    told = [shown.criticals[id] for id in rule.criticals if id in shown.criticals]
    table = tuple(tuple(_fill(cell, values) for cell in row) for row in rule.table)
    entries: Entries = ()
    if rule.lists:
        table, entries = _listing(rule, shown)
    rulings = [replace(ruling, text=_fill(ruling.text, values)) for ruling in rule.rulings]
    changes = tuple(notes_of_changes(rule, entries, shown))
    if any(critical.source == "house" for critical in told):
        # Its text is now the player's, and our rulings were on effects that may have gone.
        rule, stock = replace(rule, source="house", cite=""), stock_rulebook().criticals
        if any({*stock[each.id].effects} - {*each.effects} for each in told):
            rulings = []
        if any(each.name != stock[each.id].name for each in told):
            rule = replace(rule, title=name_of(told[0]))
    return replace(
        rule,
        text=text,
        rulings=(*rulings, *changes),
        changes=changes,
        table=table,
        entries=tuple(entry.id for entry in entries),
    )


def _listing(rule: Rule, shown: DiceListings) -> tuple[Rows, Entries]:
    kind, _, argument = rule.lists.partition(":")
    first, *rest = wanted = argument.split(",")
    match kind:
        case "option":
            default = getattr(Options(), rule.id.replace("-", "_"))
            meanings = rule.meanings.items()
            rows = ((each + " (the default)" * (each == default), text) for each, text in meanings)
            return (("Value", "Meaning"), *rows), ()
        case "faces":
            return shown.faces(first, *rest), ()
        case "totals":
            return shown.totals(first, rule.meanings), ()
        case "spin":
            return shown.spin(), ()
        case "by-speed-factor":
            return shown.by_speed_factor(first), ()
        case "modifiers":
            return shown.modifiers(first), ()
        case "matrix":
            return shown.matrix(shown.book.profiles[first], rest), ()
        case "results":
            return shown.results(wanted), ()
        case "own-results":
            parts = {part: ids.split("+") for part, ids in (each.split("=") for each in rest)}
            return shown.own_results(shown.book.profiles[first], parts, rule.id), ()
    return equipment_listing(kind, wanted, shown.book)
