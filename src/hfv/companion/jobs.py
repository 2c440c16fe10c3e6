"""Work that may take a moment, in a form that can be sent to another process."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from hfv.catalogue.house_criticals import named_criticals
from hfv.catalogue.rulebook import Rulebook
from hfv.companion.companion import Companion
from hfv.companion.prompt_odds import PATIENCE, listed
from hfv.companion.prompts import OddsCard
from hfv.companion.record import TAPS_REMEMBERED, Record
from hfv.odds.harm import HarmOdds
from hfv.referee.chances import one_odds

Change = Literal["back", "undo", "redo"] | Sequence[str]


def changed(record: Record, change: Change, tap_id: str = "") -> Record:
    """A battle after going back, undoing, redoing, or some answers. It is changed in place."""
    companion = Companion(record)
    if tap_id:
        companion.record.tap_ids = [*companion.record.tap_ids, tap_id][-TAPS_REMEMBERED:]
    if change == "back":
        companion.back()
    elif change == "undo":
        companion.undo()
    elif change == "redo":
        companion.redo()
    else:
        for answer in change:
            companion.say(answer)
    return companion.record


def odds_of_check(name: str, values: Mapping[str, Any], book: Rulebook) -> list[OddsCard]:
    odds = one_odds(name, values, book, PATIENCE)
    if not isinstance(odds, HarmOdds):
        if name == "critical":  # most parts are in other locations
            possible = {part: chance for part, chance in odds.outcomes.items() if chance}
            return [OddsCard("The odds", listed(possible, named_criticals(book)))]
        return [OddsCard("The odds", listed(odds.outcomes))]
    chances = {"hit": odds.hit} if odds.hit < 1 else {}  # a ram cannot miss
    chances |= {"critical hit": odds.critical, "falls": odds.falls, "destroyed": odds.destroyed}
    lost = {str(points): chance for points, chance in odds.damage.items()}
    return [
        OddsCard("For the target", listed(chances), float(odds.mean_damage), odds.exact),
        OddsCard("Points that the target loses", listed(lost), exact=odds.exact),
    ]
