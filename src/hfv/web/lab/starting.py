"""From a request to a playtest."""

from hfv.catalogue.rulebook import Rulebook
from hfv.errors import BadInput
from hfv.playtest.run import Playtest
from hfv.playtest.variants import AllowedNames, variants_of
from hfv.storage.database import Database
from hfv.web.lab.own_designs import own_designs
from hfv.web.lab.repeating import Repeat, repeat_of
from hfv.web.lab.requests import MAX_BATTLES, NewPlaytest, scenario_for
from hfv.web.workshop.library import find_rule_set


def playtest_for(asked: NewPlaytest, db: Database, book: Rulebook) -> tuple[Playtest, Repeat]:
    scenario = scenario_for(asked, db, book)
    garage = {
        value: own for own in own_designs(db, scenario.book) for value in (own.short, own.value)
    }
    allowed = AllowedNames(
        designs={value: own.design for value, own in garage.items()},
        rule_sets=lambda id: find_rule_set(db, id).upload.toml(),
    )
    variants = variants_of(scenario, asked.bots, asked.vary, allowed, asked.worth)
    playtest = Playtest(variants, asked.battles, asked.seed, asked.steering)
    if (total := asked.battles * playtest.battles_a_seed) > MAX_BATTLES:
        raise BadInput(
            f"that makes {total:,} battles, and the page's limit is {MAX_BATTLES:,}; "
            "for more, use the command hfv playtest"
        )
    return playtest, repeat_of(asked, playtest.seed, scenario, db, garage)
