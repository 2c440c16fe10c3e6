"""Routes followed in real battles: where they lead, and when they stop to ask."""

import random
from math import dist

import pytest
from harness import arena, place, seen, sheet

from hfv import Battle, Order, load_scenario, make_bot
from hfv.autopilot.following import after_order, choices_known, next_order
from hfv.autopilot.plotting import checked_plan, plot, starting
from hfv.battle.internals import state_of
from hfv.errors import BadInput, IllegalOrder
from hfv.model.plans import PlanOfAction

GUN = {"hood": "machine-gun-6mm"}
WALL = {"kind": "building", "at": [150, 200], "length": 60, "width": 10, "height-ft": 16}
LONG = {"turn-limit": 60}


def plotted(battle, id=0, **plan):
    given = battle.scenario, state_of(battle), id
    return plot(*given, checked_plan(*given, PlanOfAction(**plan)))


class Follower:
    """Unit 0 follows a plan. Every other passes, unless `others` says otherwise."""

    def __init__(self, battle, others=lambda battle: Order("pass"), **plan):
        given = battle.scenario, state_of(battle), 0
        self.following = starting(*given, checked_plan(*given, PlanOfAction(**plan)))
        self.battle, self.others = battle, others
        self.orders, self.places, self.events = [], [], []

    def choices(self):
        return choices_known(self.battle.scenario, state_of(self.battle))

    def give(self, order=None, dice=None):
        order = order or next_order(self.choices(), self.following).order
        self.following = after_order(self.choices(), self.following, order)
        when = self.battle.turn, self.battle.phase
        self.events += self.battle.apply(order, dice)
        self.orders.append(order)
        self.places.append((*when, seen(self.battle, 0).x, seen(self.battle, 0).y))

    def until_asked(self):
        """The kinds of reason that it gives; none if the battle ends first."""
        while not self.battle.over:
            if self.battle.acting.id:
                self.events += self.battle.apply(self.others(self.battle))
                continue
            self.asked = next_order(self.choices(), self.following)
            if self.asked.reasons:
                return [reason.why for reason in self.asked.reasons]
            self.give()
        return []

    def is_near(self, point, cm):
        return dist(self.places[-1][2:], point) <= cm


def car(x=100, y=200, heading=90, speed=40, **more):
    return place("renegade", x, y, heading, speed, **more)


@pytest.mark.parametrize("design", ["renegade", "bike", "standard-hfv"])
def test_it_goes_round_a_building_by_the_steps_that_were_shown_and_rolls_no_die(design):
    battle = arena([place(design, 100, 200, 90, 30)], terrain=[WALL], **LONG)
    shown = plotted(battle, points=((200, 200),))
    follower = Follower(battle, points=((200, 200),))
    assert (shown.ending, follower.until_asked()) == ("arrives", ["arrived"])
    assert follower.places == [(step.turn, step.phase, step.x, step.y) for step in shown.steps]
    assert follower.is_near((200, 200), 6)
    assert not [event for event in follower.events if event.unit_id == 0 and event.dice]


def test_a_steady_speed_is_reached_and_moves_in_the_phases_of_its_speed_factor():
    steps = plotted(arena([car(speed=20)]), mph=60).steps
    # A Renegade gains 20 mph an action, and each 20 mph is one more phase.
    assert [(step.turn, step.phase, step.mph, step.x) for step in steps[:4]] == [
        (1, 1, 40, 108), (1, 2, 60, 116), (1, 3, 60, 124), (2, 1, 60, 132),
    ]  # fmt: skip


def test_it_passes_each_point_stops_at_the_last_and_then_keeps_watch():
    follower = Follower(arena([car(speed=0)], **LONG), points=((140, 160), (200, 220)), stop=True)
    assert follower.until_asked() == ["arrived"]
    assert min(dist(each[2:], (140, 160)) for each in follower.places) <= 8
    assert follower.is_near((200, 220), 11)
    assert sheet(follower.battle, 0).speed == 0
    follower.give(Order("pass"))
    assert follower.until_asked() == []
    assert follower.is_near((200, 220), 11)


def test_a_pedestrian_walks_there():
    battle = arena([place("rifleman", 100, 200)], **LONG)
    shown, follower = plotted(battle, points=((130, 180),)), Follower(battle, points=((130, 180),))
    assert follower.until_asked() == ["arrived"]
    assert follower.places == [(step.turn, 0, step.x, step.y) for step in shown.steps]
    assert follower.is_near((130, 180), 2)


def test_a_crouching_hfv_rises_first_and_a_fallen_one_asks_to_stand():
    crouching = arena([place("standard-hfv", 100, 200, 90, posture="crouched")], **LONG)
    steps = plotted(crouching, points=((140, 200),)).steps
    assert [step.order.action for step in steps[:2]] == ["rise", "move-off"]
    fallen = arena([place("standard-hfv", 100, 200, 90, posture="fallen")])
    follower = Follower(fallen, points=((140, 200),))
    assert (follower.until_asked(), follower.asked.order.action) == (["roll"], "stand-up")


def test_it_leaves_by_its_way_out_and_by_no_other_edge():
    runner = {"goal": "escape", "exit": "east"}
    follower = Follower(arena([car(360)], side=runner), points=((399, 200),))
    assert (follower.until_asked(), follower.battle.winner) == ([], "A")
    follower = Follower(arena([car(360)]), points=((450, 200),))
    assert (follower.until_asked(), sheet(follower.battle, 0).gone) == (["arrived"], None)


@pytest.mark.parametrize(("fire", "fires"), [("any", True), ("hold", False)])
def test_lining_up_turns_onto_the_target_and_fires_as_it_was_told(fire, fires):
    battle = arena([car(weapons=GUN)], [place("renegade", 160, 120)], **LONG)
    follower = Follower(battle, target=1, fire=fire)
    follower.until_asked()
    assert follower.orders[0].action == "turn"
    assert ("fires" in [event.kind for event in follower.events]) == fires


def test_it_asks_about_a_shot_and_about_one_that_was_declined_only_when_it_is_better():
    battle = arena([car(20, weapons=GUN)], [place("renegade", 200, 200)])
    follower, chances = Follower(battle, mph=40), []
    while follower.until_asked() == ["shot"]:
        chances.append(follower.asked.steered.shot.chance)
        follower.give()
    assert len(chances) > 1
    assert chances == sorted(set(chances))
    assert len(follower.orders) > 2 * len(chances)
    assert "fires" not in [event.kind for event in follower.events]


def test_good_shots_wait_for_an_even_chance():
    launcher = {"hood": "grenade-launcher-40mm"}
    hits_on = {}
    for fire in ("any", "good"):
        battle = arena([car(20, weapons=launcher)], [place("renegade", 200, 200)])
        follower = Follower(battle, mph=40, fire=fire)
        follower.until_asked()
        hits_on[fire] = next(
            each.facts["range"] for each in follower.events if each.kind == "fires"
        )
    # The roll needed is the range, up to 6, less 1 for a hood mount.
    assert (hits_on["any"] > 6, hits_on["good"]) == (True, 5)


def ambush():
    """The gun looks north, up a line that the car will cross."""
    return arena([car()], [place("renegade", 140, 240, 0, weapons=GUN)], **LONG)


def test_it_asks_once_before_it_comes_under_a_new_threat_unless_told_to_press_on():
    shown = plotted(ambush(), points=((200, 200),), mph=40).steps
    assert [(step.x, step.threats) for step in shown if step.damage] == [(140, [1])]
    follower = Follower(ambush(), points=((200, 200),), mph=40)
    assert (follower.until_asked(), seen(follower.battle, 0).x) == (["threat"], 132)
    follower.give()
    assert follower.until_asked() == ["arrived"]
    assert Follower(ambush(), points=((200, 200),), press_on=True).until_asked() == ["arrived"]


def test_it_asks_after_damage():
    follower = Follower(arena([car()]), mph=40)
    follower.give()
    sheet(follower.battle, 0).points -= 3
    assert follower.until_asked() == ["damage"]
    assert follower.asked.reasons[0].text == "It has lost 3 points."


def test_it_asks_after_a_roll_has_spoilt_its_move():
    follower = Follower(arena([car(speed=60)]), points=((300, 300),), mph=60)
    # Safe at 50 mph on pavement: 5 + 1 for the excess - 4 optimum control is a panic brake.
    follower.give(Order("turn", degrees=60), dice=[5])
    assert "panic-brake" in [event.kind for event in follower.events]
    assert follower.until_asked() == ["off-route"]


def test_it_asks_before_a_roll_that_it_cannot_avoid_and_the_plot_gives_the_odds():
    belt = {"kind": "debris", "at": [112, 200], "length": 100, "width": 4}
    battle = arena([car(speed=100)], terrain=[belt])
    first = plotted(battle, points=((200, 200),)).steps[0]
    assert first.rolls_above == 110 - abs(first.order.degrees) < 100
    assert first.loses_control > 0
    assert "roll" in Follower(battle, points=((200, 200),)).until_asked()


def test_it_asks_in_time_when_something_is_in_the_way():
    follower = Follower(arena([car(speed=60)], terrain=[WALL]), mph=60)
    assert follower.until_asked() == ["in-the-way"]
    follower.give()
    while follower.until_asked() == ["in-the-way"]:
        follower.give()
    assert not [event for event in follower.events if event.unit_id == 0 and event.dice]


def test_it_asks_about_a_unit_that_has_come_into_its_way_but_not_one_that_was_shown():
    def parked(y):
        return arena([car()], [place("renegade", 160, y)], **LONG)

    assert Follower(parked(200), points=((220, 200),)).until_asked() == ["arrived"]
    follower = Follower(parked(300), points=((220, 200),))
    follower.give()
    state_of(follower.battle).boxes[1] = state_of(
        arena([car()], [place("renegade", 121, 200)])
    ).boxes[1]
    assert follower.until_asked() == ["in-the-way"]


def test_a_route_tells_nothing_of_what_any_face_down_marker_is():
    plots = [
        plotted(
            arena([car()], markers=[{"kind": kind, "at": [150, 200], "side": side}], **LONG),
            points=((200, 200),),
        )
        for kind in ("mines", "dummy")
        for side in "AB"
    ]
    assert all(each == plots[0] for each in plots)
    assert (plots[0].ending, [step for step in plots[0].steps if step.meets]) == ("arrives", [])


def test_a_place_that_cannot_be_reached_is_told_as_such():
    pen = [
        WALL | {"at": at, "heading": heading, "length": 50, "width": 4}
        for at, heading in [([160, 200], 0), ([200, 200], 0), ([180, 180], 90), ([180, 220], 90)]
    ]
    battle = arena([car()], terrain=pen, **LONG)
    assert plotted(battle, points=((180, 200),)).ending == "lost"
    assert Follower(battle, points=((180, 200),)).until_asked() == ["lost"]


def test_a_route_ends_when_its_unit_can_no_longer_move():
    stuck = car(speed=0, weapons=GUN, acceleration=0)
    battle = arena([stuck], [place("renegade", 160, 200)])
    assert plotted(battle, points=((100, 100),)).ending == "stuck"
    follower = Follower(battle, points=((100, 100),), fire="hold")
    assert follower.until_asked() == ["stuck"]
    follower.give()
    assert follower.following is None


def test_plans_that_make_no_sense_are_refused():
    battle = arena([car(), car(y=100)])
    with pytest.raises(IllegalOrder, match="no enemy"):
        plotted(battle, target=1)
    with pytest.raises(BadInput, match="0 to 2"):
        plotted(battle, target=-1)
    with pytest.raises(BadInput, match="takes no route"):
        plotted(battle, bot=True, mph=20)


@pytest.mark.parametrize("name", ["pacification", "salvage", "street-fight"])
def test_random_routes_give_only_legal_orders_and_never_crash_unasked(name):
    chance, scenario = random.Random(name), load_scenario(name)
    battle, bot, plans, unasked = Battle(scenario, 1), make_bot("standard", 1), {}, 0
    while not battle.over and battle.activations < 120:
        state, id = state_of(battle), battle.acting.id
        if battle.side_to_act != scenario.sides[0]:
            battle.apply(bot.choose(battle.view(battle.side_to_act)))
            continue
        if not plans.get(id):
            plan = PlanOfAction(
                points=((chance.randrange(200), chance.randrange(120)),),
                mph=chance.choice([None, 10, 70]),
                stop=chance.random() < 0.3,
                fire=chance.choice(["good", "any", "hold"]),
                press_on=True,
            )
            plans[id] = starting(scenario, state, id, checked_plan(scenario, state, id, plan))
        choices = choices_known(scenario, state)
        planned = next_order(choices, plans[id])
        plans[id] = after_order(choices, plans[id], planned.order)
        events = battle.apply(planned.order)
        if not planned.reasons:
            unasked += 1
            first_other = next((n for n, e in enumerate(events) if e.unit_id != id), len(events))
            assert not {"rams", "hits-obstacle", "hazard"} & {e.kind for e in events[:first_other]}
    assert unasked > 5


@pytest.mark.parametrize(
    ("at", "plotted_round", "asked"),
    [
        ([140, 200], False, "in-the-way"),
        ([140, 200], True, "arrived"),
        ([140, 240], False, "arrived"),
    ],
)
def test_it_asks_once_about_a_marker_laid_in_its_way_since_it_was_plotted(at, plotted_round, asked):
    mined = arena([car()], markers=[{"kind": "mines", "at": at, "side": "B"}], **LONG)
    follower = Follower(mined if plotted_round else arena([car()], **LONG), points=((200, 200),))
    follower.battle = mined
    assert follower.until_asked() == [asked]
    if asked != "arrived":
        follower.give()
        assert follower.until_asked() == ["arrived"]
