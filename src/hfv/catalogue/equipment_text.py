"""What a weapon, a round or a system does, in plain words with no mention of a rule."""

from collections.abc import Sequence

from hfv.catalogue.effect_text import Describer
from hfv.catalogue.rule_index import in_words
from hfv.catalogue.rulebook import Rulebook
from hfv.catalogue.system_text import system_text
from hfv.model.effects import Effect
from hfv.model.systems import Fitted, System


def hit_effects_in_words(effects: Sequence[Effect], book: Rulebook) -> str:
    """What a hit brings on its target, with a small letter to start and no final stop."""
    return in_words(Describer(book).effects(effects, in_full=True), book) if effects else ""


def system_in_words(system: System | Fitted, book: Rulebook) -> str:
    return system_text(system, book).removesuffix(".")
