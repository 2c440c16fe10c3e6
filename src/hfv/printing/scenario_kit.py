"""Everything for one scenario on a real table. Its secrets go in PDFs of their own."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from hfv.art.drawing import looks_of
from hfv.art.template import SideLook
from hfv.battle.scenario import Scenario
from hfv.catalogue.designs import Design
from hfv.catalogue.die_text import capital
from hfv.catalogue.reading import look_up
from hfv.errors import BadInput, Where
from hfv.model.events import NOBODY
from hfv.model.unit import Unit
from hfv.printing import counters
from hfv.printing.briefing import draw_briefing
from hfv.printing.forms import LONGEST_TRACK, paragraph, section, track
from hfv.printing.marks import rules_line
from hfv.printing.paper import WIDTH, Kit, Paper
from hfv.printing.print_options import SCENARIO_PARTS, Ink, PaperSize, ScenarioPart
from hfv.printing.record_sheet import Sheet, draw_record_sheets
from hfv.printing.reference import draw_reference
from hfv.printing.secret_keepers import keeper_of, keepers_of
from hfv.printing.setup_map import draw_setup
from hfv.printing.tools import draw_tools
from hfv.rules.hands import name_of


def make_scenario_kit(
    scenario: Scenario,
    size: PaperSize = "a4",
    parts: Iterable[ScenarioPart] = (),
    ink: Ink = "colour",
) -> Kit:
    """What every side may see. With no `parts` named, all of them."""
    wanted = set(parts) or set(SCENARIO_PARTS)
    paper = Paper(size, scenario.name, ink, rules_line(scenario.book))
    looks = looks_of(scenario.sides)
    if "map" in wanted:
        draw_setup(paper, scenario, looks)
    # A side's pages come together, to be handed over.
    for side, goal in zip(scenario.plan.sides, scenario.victory.goals, strict=True):
        units = _force(scenario, side.name)
        if "briefings" in wanted:
            draw_briefing(paper, scenario, goal, units, looks)
        if "sheets" in wanted:
            force = [
                Sheet(unit, entry.design, entry.crew or "")
                for unit, entry in zip(units, side.units, strict=True)
                if isinstance(entry.design, Design)
            ]
            draw_record_sheets(paper, force, looks[side.name], scenario.book)
    if "sheets" in wanted:
        _structures(paper, scenario)
    if "counters" in wanted:
        counters.draw_counters(paper, _cutouts(paper, scenario, looks))
    if "tools" in wanted:
        draw_tools(paper, scenario.book)
    if "reference" in wanted:
        draw_reference(paper, scenario.book, scenario.start.units)
    return paper.finished()


def make_secret_page(scenario: Scenario, keeper: str, size: PaperSize, where: Where) -> Kit:
    """One side's face-down markers. `where` names the choice of side in a refusal."""
    keepers = keepers_of(scenario)
    keeper = look_up("side", keeper, [*scenario.sides, *keepers], where)
    if keeper not in keepers:
        raise BadInput.at(where, f"{keeper} has no face-down markers, so it has no secret page")
    paper = Paper(size, f"{scenario.name}: secrets of {keeper}", rules=rules_line(scenario.book))
    paper.new_page("Secret")
    paper.fit(0, 0, WIDTH, 10, f"Secret: only for {keeper}", 20, bold=True)
    paper.y = 11
    advice = (
        f"The face-down markers for {scenario.name}. Print on card, or on paper that cannot be "
        "read through. Cut them out, and lay each where the set-up map has its number while the "
        "others look away."
    )
    paragraph(paper, advice, 9)
    paper.y += 3
    own = (
        counters.marker(paper, marker.kind, False, f"M{number}")
        for number, marker in enumerate(scenario.start.markers, 1)
        if not marker.face_up and keeper_of(marker, scenario) == keeper
    )
    counters.lay_out(paper, own)
    return paper.finished()


def _force(scenario: Scenario, side: str) -> list[Unit]:
    """With its reinforcements as they will be when they come on."""
    speeds = {each.unit: each.mph for each in scenario.victory.arrivals}
    return [
        replace(unit, gone=None, out_of_fight=False, speed=speeds[unit.id])
        if unit.id in speeds
        else unit
        for unit in scenario.start.units
        if unit.side == side
    ]


def _structures(paper: Paper, scenario: Scenario) -> None:
    pieces = enumerate(scenario.terrain.pieces, 1)
    breakable = [(number, piece.unit) for number, piece in pieces if piece.unit != NOBODY]
    if breakable:
        paper.new_page("Breakable terrain")
        paragraph(paper, "Breakable terrain", 20, bold=True)
    for number, id in breakable:
        sheet = scenario.start.units[id]
        section(paper, f"T{number}", f"Armour {sheet.armour}. Cross off points from the left.", 12)
        paragraph(paper, capital(sheet.name), 10)
        paper.y += 1
        if sheet.points <= LONGEST_TRACK:
            track(paper, range(sheet.points, 0, -1))
        else:
            paragraph(paper, f"Points left: {sheet.points}, {'_' * 60}", 10)


def _cutouts(
    paper: Paper, scenario: Scenario, looks: Mapping[str, SideLook]
) -> Iterator[counters.Cutout]:
    state = scenario.start
    for side, look in looks.items():
        for unit in _force(scenario, side):
            fallen = [replace(unit, posture="fallen")] if unit.profile.legs else []
            yield from counters.unit_counters(paper, [unit, *fallen], look, scenario.book)
    for number, marker in enumerate(state.markers, 1):
        if marker.face_up:
            yield counters.marker(paper, marker.kind, True, f"M{number}")
    yield from counters.spare_markers(paper, state.units)
    for number, item in enumerate(state.items, 1):
        yield counters.item_counter(paper, name_of(item.thing), f"C{number}")
