"""The systems that act on falling, standing, braking and holding things, and the ejector seat."""

import pytest
from harness import arena, do, pass_until, place, rolling, sheet, with_figures

from hfv import Battle, Order
from hfv.autopilot.following import choices_known, next_order
from hfv.autopilot.plotting import plot, starting
from hfv.battle.internals import state_of
from hfv.battle.timetable import timetable_of
from hfv.catalogue.designs import Design, build_unit
from hfv.catalogue.rulebook import stock_rulebook
from hfv.model.equipment import Cargo
from hfv.model.facts import Hazard
from hfv.model.plans import PlanOfAction
from hfv.narration.conditions import conditions
from hfv.narration.plain_lines import story_of
from hfv.rules.damage import repairs
from hfv.rules.ejecting import has_ejected
from hfv.rules.hands import why_not_hold
from hfv.rules.moving import control, falls
from hfv.rules.moving.driving import braking_in_hand
from hfv.rules.moving.hazards import hazard_roll

EAST = 90
EJECT, PASS = Order("eject"), Order("pass")


def fitted(chassis, *systems, **figures):
    design = Design(name=chassis, chassis=chassis, systems=systems)
    return with_figures(build_unit(design, stock_rulebook(), 0), figures)


def with_a_seat(chassis, speed=0, dice=(), **figures):
    """A second unit keeps the side in the battle."""
    design = {"name": "Test", "chassis": chassis, "systems": ["ejector-seat"]}
    ours = [place(design, 100, 100, EAST, speed, **figures), place("picket", 20, 380)]
    return arena(ours, dice=dice, terrain=[{"kind": "building", "at": [200, 200]}])


def plain_lines(battle):
    return [line.text for _, line in story_of(battle.events, state_of(battle).units)]


def gives(system):
    """What it adds to its roll. The figure is ours, and may be tuned."""
    return stock_rulebook().systems[system].effects[0].by


@pytest.mark.rule("fall-check")
def test_a_gyro_stabiliser_helps_with_fall_checks_and_is_not_battle_damage():
    hfv = fitted("standard-hfv", "gyro-stabiliser", handling=2, skill=1)
    last = 3 - gives("gyro-stabiliser")  # + 2 speed factor - 2 optimum control
    with rolling(last, last + 1) as ump:
        assert falls.stays_up(ump, hfv, 40)
        assert not falls.stays_up(ump, hfv, 40)
    assert not falls.has_battle_damage(hfv)


@pytest.mark.rule("stand-roll")
def test_righting_jacks_raise_an_hfv_that_could_otherwise_never_stand():
    lame = {"criticals": ["hip", "leg-frozen"], "handling": 2, "skill": 2, "posture": "fallen"}
    hfv, last = fitted("standard-hfv", "righting-jacks", **lame), -gives("righting-jacks")
    with rolling(last, last + 1) as ump:  # + 3 hip + 2 frozen leg - 2 optimum control
        assert falls.why_it_can_never_stand(ump, fitted("standard-hfv", **lame))
        assert not falls.why_it_can_never_stand(ump, hfv)
        assert falls.stand_roll(ump, hfv)
        assert not falls.stand_roll(ump, hfv)


@pytest.mark.rule("panic-brake")
@pytest.mark.parametrize(("die", "result"), [(3, "panic-brake"), (4, "control-lost")])
def test_computer_braking_gives_10_more_in_a_panic_and_only_then(die, result):
    car = fitted("renegade", "computer-braking", speed=60, braking=5, handling=1, skill=1)
    assert braking_in_hand(car) == 5
    with rolling(die) as ump:  # + 1 excess speed - 1 optimum control, at 5 mph a point
        assert hazard_roll(ump, car, Hazard("sand", 50)) == result
    assert (car.speed, braking_in_hand(car)) == (45, 0)


@pytest.mark.rule("pick-up")
def test_a_piston_fist_holds_nothing():
    hfv = fitted("standard-hfv", "piston-fist")
    assert "piston fist" in why_not_hold(hfv, Cargo("crate"), "right-hand", 1)
    assert "piston fist" in why_not_hold(hfv, Cargo("safe", hands=2), "both-hands", 1)
    assert not why_not_hold(hfv, Cargo("crate"), "left-hand", 1)


@pytest.mark.rule("eject")
class TestEjecting:
    def test_it_takes_a_seat(self):
        battle = arena([place("renegade", 100, 100, EAST, 20)])
        assert "no ejector seat" in battle.why_not(EJECT)
        assert EJECT not in battle.legal_orders()

    def test_under_control_the_crew_goes_after_the_advance_and_the_sheet_says_so(self):
        battle = with_a_seat("renegade", 20)
        assert EJECT in battle.legal_orders()
        kinds = [event.kind for event in do(battle, "eject")]
        assert kinds[:3] == ["move", "ejects", "no-driver"]
        car = sheet(Battle.from_bytes(battle.to_bytes()), 0)
        assert (car.no_driver, car.out_of_control, car.out_of_fight) == (True, True, True)
        assert "driver ejected, and got out alive" in conditions(car, 1)
        assert plain_lines(battle) == [
            "Test ejects its driver to safety and is out of the fight, with no driver"
        ]

    def test_out_of_control_it_may_only_eject_or_pass_and_goes_before_the_test(self):
        battle = with_a_seat("renegade", 20, out_of_control=True)
        assert battle.legal_orders() == [PASS, EJECT]
        assert "only eject or pass" in battle.why_not(Order("brake", 5))
        events = do(battle, "eject", 1, 2)  # a straight skid
        assert events[0].kind == "ejects"
        assert [2, "no driver"] in next(each for each in events if each.dice).facts["modifiers"]

    def test_a_route_stops_to_ask_and_the_order_of_play_still_shows(self):
        battle = with_a_seat("renegade", 40, out_of_control=True)
        scenario, state, plan = (
            battle.scenario,
            state_of(battle),
            PlanOfAction(points=((180, 100),)),
        )
        planned = next_order(choices_known(scenario, state), starting(scenario, state, 0, plan))
        assert planned.order == PASS
        assert [each.text for each in planned.reasons] == [
            "It is out of control, and its crew could eject."
        ]
        assert plot(scenario, state, 0, plan).ending == "dice-decide"
        assert timetable_of(scenario, state).upcoming[0].unit == 0

    def test_a_crew_that_stays_aboard_takes_the_control_test(self):
        battle = with_a_seat("renegade", 20, out_of_control=True)
        do(battle, "pass", 1)
        assert not sheet(battle, 0).out_of_control and not sheet(battle, 0).no_driver

    @pytest.mark.parametrize(("die", "ejected"), [(3, True), (4, False)])
    def test_from_a_fallen_hfv_it_fails_on_4_to_6(self, die, ejected):
        battle = with_a_seat("standard-hfv", posture="fallen")
        pass_until(battle, 0)
        do(battle, "eject", die)
        assert has_ejected(sheet(battle, 0)) == sheet(battle, 0).out_of_fight == ejected
        assert ("Test fails to eject its crew" in plain_lines(battle)) != ejected

    def test_a_sliding_hfv_whose_seat_fails_slides_on_and_may_try_again(self):
        battle = with_a_seat("standard-hfv", 22, posture="fallen", slides=2)
        do(battle, "eject", 6)
        pass_until(battle, 0, phase=2)
        do(battle, "eject", 1)
        assert has_ejected(sheet(battle, 0)) and sheet(battle, 0).speed == 0

    @pytest.mark.parametrize(("die", "ejected"), [(5, True), (6, False)])
    def test_from_a_rolling_car_it_fails_on_a_6(self, die, ejected):
        car = fitted("renegade", "ejector-seat", speed=20, out_of_control=True)
        with rolling(die, 1) as ump:
            control.roll_over(ump, car)
        assert (has_ejected(car), car.wrecked) == (ejected, True)

    def test_a_seat_alone_is_asked_about_once_a_turn(self):
        design = {"name": "Test", "chassis": "renegade", "systems": ["ejector-seat"]}
        battle = arena([place(design, 100, 100)], [place("renegade", 20, 380, EAST, 60)])
        asked = []
        while battle.turn == 1:
            asked += [battle.phase] * (battle.acting.id == 0)
            do(battle, "pass")
        assert asked == [1]

    def test_a_driver_who_is_knocked_out_has_not_ejected_and_one_put_back_is_not_gone(self):
        assert not has_ejected(fitted("renegade", "ejector-seat", no_driver=True))
        battle = with_a_seat("renegade", 20)
        do(battle, "eject")
        car = sheet(battle, 0)
        repairs.repair(car, *repairs.faults(car))
        assert (has_ejected(car), car.no_driver, car.skill) == (False, False, 3)
