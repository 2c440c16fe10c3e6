"""Judging a rule set as it is filled in. A draft has the keys of a rule-set file."""

from copy import deepcopy
from typing import Any, Final

from msgspec import Struct, to_builtins

from hfv.catalogue.house_changes import Change, changes_in
from hfv.catalogue.house_equipment import ENOUGH_TO_BE_NEW
from hfv.catalogue.numbers import criticals_under, known_numbers
from hfv.catalogue.rule_set_writing import rule_set_toml
from hfv.catalogue.rulebook import Rulebook, stock_rulebook, with_house_rules
from hfv.errors import BadInput, gathering_warnings
from hfv.model.equipment import Weapon
from hfv.web.workshop.choices import FormChoice, TableForm, lists_in, tables_in
from hfv.web.workshop.forms import Data, effects_in_words
from hfv.web.workshop.wording import for_a_form

MOST_FAULTS: Final = 8
WITH_EFFECTS: Final = ("criticals", "weapons", "rounds", "systems")


class FieldNote(Struct, frozen=True):
    keys: tuple[str | int, ...]  # that lead to the field; numbers count from 1
    text: str


class RulesMade(Struct, frozen=True):
    """What a draft comes to, without any figures that are refused."""

    changes: tuple[Change, ...]
    words: dict[str, str]  # what the effects of each changed thing do, by section.id
    followed: dict[str, list[Data]]  # the effects of the stock criticals that follow its numbers
    tables: list[TableForm]
    lists: dict[str, list[FormChoice]]


class RuleSetVerdict(Struct, frozen=True):
    faults: list[FieldNote]
    warnings: list[FieldNote]
    made: RulesMade | None


def as_a_file(data: Data) -> Data:
    """Arranged so that a file of it means what the forms show."""

    def arranged(name: str, section: Any) -> Any:
        if not (isinstance(section, dict) and all(isinstance(e, dict) for e in section.values())):
            return section
        if name == "weapons":
            section = {id: _still_the_stock_one(id, each) for id, each in section.items()}
        # A form shows the stock thing as the base, so what is based on it precedes changes to it.
        return dict(sorted(section.items(), key=lambda e: e[1].get("based-on", e[0]) == e[0]))

    return {name: arranged(name, section) for name, section in data.items()}


def _still_the_stock_one(id: str, weapon: Data) -> Data:
    """With enough keys, it would be read as an older file's own weapon of that name."""
    unclear = id in stock_rulebook().weapons and ENOUGH_TO_BE_NEW[Weapon] <= weapon.keys()
    return {"based-on": id} | weapon if unclear else weapon


def _book_of(data: Data) -> Rulebook:
    return with_house_rules(stock_rulebook(), as_a_file(data), "")


def file_of(data: Data) -> bytes:
    """Refused unless it is sound."""
    _book_of(data)
    return rule_set_toml(as_a_file(data)).encode()


def judge(draft: Data) -> RuleSetVerdict:
    """Reading stops at a fault, so each figure that is refused is left out for another try."""
    data, faults = draft, list[FieldNote]()
    while len(faults) < MOST_FAULTS:
        try:
            with gathering_warnings() as warnings:
                book = _book_of(data)
        except BadInput as error:
            keys = tuple(_plain_key(key) for key in error.place.keys)
            if any(each.keys[: len(keys)] == keys for each in faults):
                break  # it only misses what was left out
            faults.append(FieldNote(keys, for_a_form(error.cause)))
            data = deepcopy(data)
            if not _leave_out(data, keys):
                break
        else:
            # An empty file is a slip, but an empty draft is where everybody starts.
            return RuleSetVerdict(faults, [*map(_warning, warnings)] if data else [], _made(book))
    return RuleSetVerdict(faults, [], None)


def _plain_key(key: str | int) -> str | int:
    return key.removesuffix("[...]") if isinstance(key, str) else key


def _leave_out(data: Data, keys: tuple[str | int, ...]) -> bool:
    """A number or an option, or one key of an entry. Anything larger may be named elsewhere."""
    *path, last = keys[:3] or ("",)
    if len(path) != (1 if keys[:1] in (("numbers",), ("options",)) else 2):
        return False
    holder: Any = data
    for key in path:
        holder = holder.get(key) if isinstance(holder, dict) else None
    if not isinstance(holder, dict) or last not in holder:
        return False
    if last == "effects":
        holder[last] = []
    else:
        del holder[last]
    return True


def _warning(warning: str) -> FieldNote:
    path, _, cause = warning.partition(": ")
    return FieldNote(tuple(path.split(".")), for_a_form(cause))


def _made(book: Rulebook) -> RulesMade:
    changes, stock = changes_in(book), stock_rulebook().criticals
    under = criticals_under(book.numbers, known_numbers(), stock)
    followed = {id: to_builtins(each.effects) for id, each in under.items() if each != stock[id]}
    things = [(each.section, each.id) for each in changes if each.section in WITH_EFFECTS]
    words = {
        f"{section}.{id}": effects_in_words(getattr(book, section)[id], book)
        for section, id in (*things, *(("criticals", id) for id in followed))
    }
    return RulesMade(changes, words, followed, tables_in(book), lists_in(book))
