"""What one unit covers with its weapons, and where it goes next. Lengths are centimetres."""

from msgspec import Struct, field

from hfv.battle.choices import Choices, name_of
from hfv.battle.cover import cover_from, heights_of, shadows
from hfv.battle.rehearsal import Rehearsal
from hfv.battle.scenario import Scenario
from hfv.model.box import SPACE
from hfv.model.state import State
from hfv.model.unit import Unit
from hfv.rules.characteristics import speed_factor
from hfv.storage.database import NotFound
from hfv.web.battles.available_actions import Polygon, field_of_fire, in_cm
from hfv.web.battles.danger import Shelter, shelter_of
from hfv.web.battles.scene import Counter, counter_of


class FieldOfFire(Struct, frozen=True):
    """Of the weapons that fire from one height."""

    weapons: list[str]
    arcs: list[Polygon]  # or corridors
    hidden: list[Polygon]  # where terrain would hide the unit that was asked about
    legs_hidden: list[Polygon]


class NextMove(Struct, frozen=True):
    turn: int
    phase: int
    end: Counter  # if it goes straight on, or moves off as it has declared
    may_steer: bool
    runs_into: str  # the name of what is in its way, or empty


class Reach(Struct):
    unit: int
    phases: int  # it moves in phases 1 to this
    origin: Counter  # where it will be when it can next fire
    fields: list[FieldOfFire] = field(default_factory=list)
    move: NextMove | None = None  # none for a unit at rest
    cover: Shelter | None = None  # that the unit asked about has from it


def reach_of(scenario: Scenario, state: State, id: int, against: int | None) -> Reach:
    for each in (id, id if against is None else against):
        if not 0 <= each < len(state.units):
            raise NotFound(f"this battle has units 0 to {len(state.units) - 1}")
    reach = Reach(id, speed_factor(state.units[id].speed), counter_of(state.boxes[id]))
    rehearsal = Rehearsal(scenario, state, None)
    then, measured = rehearsal.state, False
    target = None if against is None or against == id else then.units[against]
    for activation in rehearsal.activations():
        choices, asked, declared = activation
        if (then.turn, then.phase) > (state.turn + 1, 1):
            break
        if choices.unit.id != id:
            continue
        if not measured and not declared:
            measured = True
            _measure(reach, choices, target)
        if activation.moves and not reach.move:
            blocker = name_of(choices.contact) if choices.contact else ""
            end = counter_of(activation.end)
            reach.move = NextMove(then.turn, then.phase, end, asked, blocker)
        if measured and reach.move:
            break
    return reach


def _measure(reach: Reach, choices: Choices, target: Unit | None) -> None:
    board, unit, gunnery = choices.board, choices.unit, choices.gunnery()
    if unit.out_of_fight or unit.out_of_control or unit.posture == "fallen":
        return
    reach.origin = counter_of(choices.after)
    if target and (cover := cover_from(choices, target)):
        reach.cover = shelter_of(board.state, cover)
    outline, ready = board.outline_of(unit), [board.fittings_of(unit)[i] for i in gunnery.ready]
    for from_hips, height in ((False, outline.height), (True, outline.hips)):
        if not (fittings := [each for each in ready if each.from_hips == from_hips]):
            continue
        furthest = (max(each.range for each in fittings) + 1) * SPACE
        hidden = {
            legs: [in_cm(each) for each in shadows(board, choices.after, height, to, furthest)]
            for to, legs in (heights_of(board, target) if target else ())
        }
        reach.fields.append(
            FieldOfFire(
                [each.weapon.name for each in fittings],
                [in_cm(field_of_fire(gunnery, each.armament)) for each in fittings],
                hidden.get(False, []),
                hidden.get(True, []),
            )
        )
