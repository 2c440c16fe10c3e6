"""The rule-set format as forms. It is read off the catalogue's own types, so a new number, key or
effect gets its field with no more work."""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from itertools import product
from typing import Any, Final, Literal, get_args

from msgspec import NODEFAULT, Struct, to_builtins
from msgspec import inspect as types
from msgspec.structs import replace

from hfv.catalogue.die_text import FACES, capital
from hfv.catalogue.effect_text import Describer
from hfv.catalogue.equipment_text import hit_effects_in_words, system_in_words
from hfv.catalogue.house_changes import LABELS, figure_name
from hfv.catalogue.house_locations import Location
from hfv.catalogue.house_mounts import PASSIVE_CLASSES, OwnMount
from hfv.catalogue.numbers import known_numbers
from hfv.catalogue.rule_index import in_words, rule_index
from hfv.catalogue.rule_set_format import NONE, RuleSet
from hfv.catalogue.rule_set_writing import SET_BY_HFV, keys_of
from hfv.catalogue.rulebook import Options, Rulebook, stock_rulebook
from hfv.catalogue.stock_names import stock_ids
from hfv.model.armour import ArmourPrice
from hfv.model.effects import VERBS, Critical, Effect
from hfv.model.equipment import Chassis, Round, Weapon, WeaponClass
from hfv.model.systems import DAMAGE, SYSTEM_VERBS, TO_HIT, System, SystemEffect
from hfv.model.tables import DICE_FOR_ENTRIES
from hfv.narration.manual import SOURCE_LABELS
from hfv.web.workshop import wording
from hfv.web.workshop.choices import FormChoice, TableForm, called, lists_in, tables_in

Data = dict[str, Any]
Control = Literal["number", "numbers", "text", "switch", "choice", "choices", "effects", "rows"]

STRUCTS: Final[dict[str, type[Struct]]] = {
    "locations": Location,
    "criticals": Critical,
    "mounts": OwnMount,
    "chassis": Chassis,
    "weapons": Weapon,
    "rounds": Round,
    "systems": System,
    "armour": ArmourPrice,
}
NOT_ASKED: Final = ("Round.page", "System.page", "ArmourPrice.kind", "ArmourPrice.zone")
# The keys that name something else in the rulebook, and the list of what they may name.
LISTS: Final = {
    "Chassis.hard-points": "layouts",
    "Critical.as-old-damage": "criticals",
    "Effect.modify": "rolls",
    "Effect.roll": "results",
    "Effect.save": "saves",
    "OwnMount.location": "locations",
    "OwnMount.twin": "added-mounts",
    "Round.weapons": "guns",
    "System.fits": "units",
    "SystemEffect.against": "parts",
    "SystemEffect.modify": "rolls",
    "SystemEffect.save": "system-saves",
}
ONLY_WITH: Final = {"turret": TO_HIT, "beyond": TO_HIT, "where": DAMAGE, "causes": DAMAGE}
# Where a new effect starts, so that it is sound before anything is filled in.
FIRST_EFFECTS: Final[dict[str, Data]] = {
    "change": {"change": "handling", "by": -1},
    "cap": {"cap": "max-speed", "at-most": 20},
    "modify": {"modify": TO_HIT, "by": -1},
    "check": {"check": "fall"},
    "hazard": {"hazard": 30},
    "hit": {"hit": 2},
    "save": {"save": "even-save"},
    "roll": {"roll": "injury"},
    "call": {"call": "leak-fuel"},
}
FIRST_SYSTEM_EFFECTS: Final[dict[str, Data]] = FIRST_EFFECTS | {
    "change": {"change": "handling", "by": 1},
    "modify": {"modify": TO_HIT, "by": 1},
}
# The same for an entry that is based on no other.
FIRST_ENTRIES: Final[dict[str, Data]] = {
    "criticals": {"effects": []},
    "weapons": {"class": "medium", "range": 6, "shots": 6, "weight": 100, "cost": 10000},
    "rounds": {"weapons": {"autocannon-15mm": {"damage": 3, "cost": 500}}},
    "systems": {"fits": {"hfv": {"cost": 5000, "weight": 50}}, "effects": []},
}


class FormField(Struct, frozen=True, kw_only=True):
    key: str
    label: str
    control: Control
    hint: str = ""
    unit: str = ""
    least: int | None = None
    most: int | None = None  # of a number, or of the length of a text or a list
    default: Any = None
    optional: bool = False  # it may be left blank
    seldom: bool = False
    choices: tuple[FormChoice, ...] = ()
    list: str = ""  # the name of one that the rule set adds to, in place of `choices`
    columns: "tuple[FormField, ...]" = ()  # of rows
    only_with: str = ""  # in an effect: what its verb must name


class NumberForm(Struct, frozen=True):
    field: FormField
    group: str
    source: str
    stock_words: str


class OptionForm(Struct, frozen=True):
    field: FormField
    meanings: dict[str, str]


class EffectForm(Struct, frozen=True):
    """Its first field is the verb's."""

    verb: str
    label: str
    fields: list[FormField]
    first: Data


class StockEntry(Struct, frozen=True):
    name: str
    values: Data
    words: str  # what its effects do


class EntryForm(Struct, frozen=True):
    fields: list[FormField]
    stock: dict[str, StockEntry]
    first: Data
    effects: list[EffectForm]


class DiceForm(Struct, frozen=True):
    name: str
    ways: list[tuple[int, int]]  # each total, and in how many ways it comes up


class RuleSetForms(Struct, frozen=True):
    about: list[FormField]
    numbers: list[NumberForm]
    options: list[OptionForm]
    entries: dict[str, EntryForm]
    layouts: dict[str, dict[str, str]]
    dice: list[DiceForm]
    passive_classes: tuple[str, ...]
    designs: tuple[str, ...]  # a new chassis must not take the id of one
    tables: list[TableForm]
    lists: dict[str, list[FormChoice]]


def _fields(struct: type[Struct]) -> list[FormField]:
    info = types.type_info(struct)
    assert isinstance(info, types.StructType)
    named = ((f"{struct.__name__}.{each.encode_name}", each) for each in info.fields)
    return [
        _field(name, each)
        for name, each in named
        if each.encode_name not in SET_BY_HFV and name not in NOT_ASKED
    ]


def _field(name: str, field: types.Field) -> FormField:
    key, kind = field.encode_name, field.type
    if isinstance(kind, types.UnionType):
        kind = next(each for each in kind.types if not isinstance(each, types.NoneType))
    default = None if field.default is NODEFAULT else to_builtins(field.default)
    label, hint = wording.FIELDS.get(name, (capital(LABELS.get(key, figure_name(key))), ""))
    form = FormField(
        key=key,
        label=label,
        control="text",
        hint=hint,
        unit="$" if key.endswith(("cost", "reload")) else wording.UNITS.get(key, ""),
        most=getattr(kind, "max_length", None),
        default=default,
        optional=not field.required and default in (None, ""),
        seldom=name in wording.SELDOM_USED,
        list=LISTS.get(name, ""),
    )
    return _with_control(form, kind)


def _with_control(form: FormField, kind: types.Type) -> FormField:
    match kind:
        case types.IntType():
            return replace(form, control="number", least=kind.ge, most=kind.le)
        case types.BoolType():
            return replace(form, control="switch")
        case types.LiteralType():
            return replace(form, control="choice", choices=_choices(kind))
        case types.DictType(value_type=types.StructType() as row):
            return replace(form, control="rows", columns=tuple(_fields(row.cls)))
        case types.VarTupleType(item_type=types.StructType()):
            return replace(form, control="effects")
        case types.VarTupleType(item_type=types.IntType()):
            return replace(form, control="numbers")
        case types.VarTupleType(item_type=types.LiteralType() as item):
            plain = tuple(FormChoice(each.value, called(each.value)) for each in _choices(item))
            return replace(form, control="choices", choices=plain)
        case types.VarTupleType():
            return replace(form, control="choices")
    return replace(form, control="choice") if form.list else form


def _choices(kind: types.LiteralType) -> tuple[FormChoice, ...]:
    ids, by_size = [*map(str, kind.values)], (NONE, *get_args(WeaponClass))
    if {*ids} <= {*by_size}:
        ids.sort(key=by_size.index)
    return tuple(FormChoice(id, wording.VALUES.get(id, called(id))) for id in ids)


def _effects(of_a_system: bool) -> list[EffectForm]:
    verbs: Mapping[str, tuple[str, ...]] = SYSTEM_VERBS if of_a_system else VERBS
    said = wording.SYSTEM_VERBS if of_a_system else wording.VERBS
    firsts = FIRST_SYSTEM_EFFECTS if of_a_system else FIRST_EFFECTS
    fields = {each.key: each for each in _fields(SystemEffect if of_a_system else Effect)}

    def form(verb: str, keys: tuple[str, ...]) -> EffectForm:
        label, of_what = said.get(verb, (called(verb), called(verb)))
        own = replace(fields[verb], label=of_what, optional=False)
        rest = [fields[key.replace("_", "-")] for key in keys]
        if verb == "modify":
            rest = [replace(each, only_with=ONLY_WITH.get(each.key, "")) for each in rest]
        if verb == "change":
            rest = [replace(each, seldom=each.seldom or each.key == "at-most") for each in rest]
        first = firsts.get(verb) or {verb: own.choices[0].value}
        return EffectForm(verb, label, [own, *rest], first)

    return [form(*each) for each in verbs.items()]


def effects_in_words(entry: Any, book: Rulebook) -> str:
    if isinstance(entry, Critical):
        return in_words(Describer(book).critical(entry.id), book)
    if isinstance(entry, System):
        return system_in_words(entry, book)
    return hit_effects_in_words(getattr(entry, "effects", ()), book)


def _entries(section: str, struct: type[Struct], book: Rulebook) -> EntryForm:
    names = {each.value: each.label for each in lists_in(book).get(section, ())}
    stock = {
        id: StockEntry(names.get(id, each.name), keys_of(each), effects_in_words(each, book))
        for id, each in getattr(book, section, {}).items()
    }
    first = stock["standard-hfv"].values if struct is Chassis else FIRST_ENTRIES.get(section, {})
    fields = _fields(struct)
    has_effects = any(each.control == "effects" for each in fields)
    return EntryForm(fields, stock, first, _effects(struct is System) if has_effects else [])


def _numbers() -> list[NumberForm]:
    return [
        NumberForm(
            FormField(
                key=key,
                label=each.label,
                control="number",
                unit={"dollars": "$", "percent": "%"}.get(each.unit, each.unit),
                least=each.least,
                most=each.most,
                default=each.stock,
            ),
            each.group,
            SOURCE_LABELS[each.source],
            each.said(each.stock),
        )
        for key, each in known_numbers().items()
        if isinstance(each.stock, int)
    ]


def _options(book: Rulebook) -> list[OptionForm]:
    def form(field: FormField) -> OptionForm:
        rule = rule_index(book)[field.key]
        meanings = {value: in_words(text, book) for value, text in rule.meanings.items()}
        hint = in_words(rule.rulings[0].text if rule.rulings else rule.text, book)
        return OptionForm(replace(field, label=rule.title, hint=hint), meanings)

    return [form(each) for each in _fields(Options)]


def _dice(count: int) -> DiceForm:
    totals = Counter(map(sum, product(FACES, repeat=count)))
    return DiceForm(f"{count if count > 1 else ''}d6", sorted(totals.items()))


@cache
def rule_set_forms() -> RuleSetForms:
    book = stock_rulebook()
    about = types.type_info(RuleSet)
    assert isinstance(about, types.StructType)
    texts = (each for each in about.fields if isinstance(each.type, types.StrType))
    return RuleSetForms(
        about=[_field(each.encode_name, each) for each in texts],
        numbers=_numbers(),
        options=_options(book),
        entries={section: _entries(section, struct, book) for section, struct in STRUCTS.items()},
        layouts=to_builtins(book.hard_points),
        dice=[_dice(count) for count in DICE_FOR_ENTRIES.values()],
        passive_classes=PASSIVE_CLASSES,
        designs=stock_ids("designs"),
        tables=tables_in(book),
        lists=lists_in(book),
    )
