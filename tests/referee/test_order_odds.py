from collections import Counter
from fractions import Fraction as F
from random import Random

import pytest
from harness import arena, pass_until, place

import hfv
from hfv import Order
from hfv.odds.merged import merged_odds
from hfv.odds.question import Limit
from hfv.odds.sampled import sampled_odds
from hfv.referee.preview import odds_within, order_question

PATIENT = Limit()  # no clock, so that a slow machine gets the same answers
GUN = {"left-shoulder": "chain-gun"}


def odds(battle, action, limit=PATIENT, **fields):
    return odds_within(battle.view(battle.side_to_act), Order(action, **fields), limit)


def first_roll(battle, order, face):
    try:
        events = battle.copy().apply(order, [face])
    except hfv.DieNeeded as need:
        events = need.events
    return next(event for event in events if event.dice == (face,))


def standoff(**target):
    gunner = place("standard-hfv", 100, 200, speed=10, weapons=GUN)
    return arena([gunner], [place("heavy-hfv", 100, 120, 180, **target)])


def test_a_view_from_before_the_last_order_gives_no_odds():
    battle, order = standoff(), Order("shoot", mount="left-shoulder", target=1)
    view = battle.view(battle.side_to_act)
    battle.apply(order)
    with pytest.raises(hfv.IllegalOrder, match="out of date"):
        hfv.order_odds(view, order)


def test_the_odds_shown_for_an_aimed_shot_are_the_dice_rolled():
    battle, aimed = standoff(), {"mount": "left-shoulder", "target": 1, "aim": "body"}
    rolls = [first_roll(battle, Order("shoot", **aimed), face) for face in range(1, 7)]
    hits = sum(roll.facts["outcome"] == "hits" for roll in rolls)
    assert odds(battle, "shoot", **aimed).hit == F(hits, 6) == F(1, 2)  # d6 + 3 - 1 >= 6


def test_a_shot_on_the_board_has_the_odds_of_the_same_shot_off_it():
    found = odds(standoff(points=4), "shoot", mount="left-shoulder", target=1)
    alone = hfv.check_odds("shot", weapon="chain-gun", range=8, target="heavy-hfv", target_lost=40)
    assert (found.target, found.exact, found.collides, found.own_falls) == (1, True, 0, 0)
    assert (found.hit, found.critical, found.damage) == (alone.hit, alone.critical, alone.damage)
    assert found.destroyed == F(4, 6) * F(2, 6)  # hits on 3+; d6 + 5 - 6 >= 4


def test_a_linked_pair_hits_unless_both_miss():
    pair = [
        {"mount": f"{side}-body", "weapon": "machine-gun-6mm", "link": "a"}
        for side in ("left", "right")
    ]
    gunner = place("standard-hfv", 100, 200, speed=10, weapons=pair)
    battle = arena([gunner], [place("renegade", 100, 120)])
    assert odds(battle, "shoot", mount="left-body", target=1).hit == 1 - F(1, 2) ** 2


def test_a_sharp_turn_shows_the_chance_of_losing_control():
    battle = arena([place("renegade", 200, 200, speed=60)])
    # On pavement 90° has a limit of 20: d6 + 4 - 4 loses control on 5 or 6.
    turn = odds(battle, "turn", degrees=90)
    assert (turn.loses_control, turn.target, turn.hit, turn.collides) == (F(1, 3), None, 0, 0)
    assert odds(battle, "turn", degrees=45).loses_control == 0
    assert odds(battle, "u-turn", side="left").loses_control == 1


def test_a_missed_kick_may_topple_the_kicker():
    kicker = place("light-hfv", 100, 200, speed=30, skill=1)
    battle = arena([kicker], [place("renegade", 108, 191)])
    kick = odds(battle, "kick", target=1)
    assert (kick.hit, kick.own_falls) == (F(1, 2), F(1, 2) * F(1, 6))  # d6 + 1 >= 5; 6 + 2 - 4


def test_the_odds_shown_for_standing_are_the_dice_rolled():
    down = place("light-hfv", 100, 200, posture="fallen", criticals=["hip"])
    battle, order = arena([down], [place("pedestrian", 390, 390)]), Order("stand-up")
    pass_until(battle, 0)
    assert odds(battle, "pass").stands is None
    shown = hfv.order_odds(battle.view("A"), order, quick=False).stands
    stood = 0
    for face in range(1, 7):
        stood += any(event.kind == "stands" for event in battle.copy().apply(order, [face]))
    assert shown == F(stood, 6) == F(2, 3)  # d6 - 4 + 3 <= 3


def test_a_ram_shows_what_befalls_both_sides():
    battle = arena([place("renegade", 100, 200, speed=20)], [place("heavy-hfv", 100, 188, 180)])
    ram = odds(battle, "ram")
    assert (ram.target, ram.collides, ram.hit, ram.exact) == (1, 1, 1, True)
    assert (ram.damage[0], ram.own_damage[0]) == (F(5, 6), F(2, 6))  # d6 + 1, less 6 and less 3


def test_a_bike_collides_if_it_fails_to_go_between_the_legs():
    battle = arena(
        [place("bike", 100, 200, speed=30)], [place("standard-hfv", 100, 188, 180, speed=15)]
    )
    assert odds(battle, "pass").collides == F(1, 3)  # d6 + 2 - 6 > 0


def test_an_order_that_waits_for_the_end_of_the_phase_has_its_own_odds():
    mines = [{"kind": "mines", "at": [100, 191], "face-up": True}]
    battle = arena([place("renegade", 100, 200)], markers=mines, dice=None)
    while battle.acting.id:
        battle.apply(Order("pass"))
    assert odds(battle, "move-off", mph=10).own_damage[1] == F(1, 6)  # d6 + 3 - 3


def test_the_odds_stop_short_of_other_units_compulsory_moves():
    skidding = place("renegade", 100, 180, 180, speed=20, out_of_control=True)
    battle = arena([place("renegade", 100, 200, speed=30)], [skidding])
    found = odds(battle, "pass")
    assert (found.collides, found.own_damage) == (0, {0: 1})


def over_a_marker(kind, side="B", seed=1):
    marker = {"kind": kind, "at": [100, 191], "side": side}
    battle = arena([place("renegade", 100, 200, speed=70)], markers=[marker], seed=seed)
    return odds(battle, "pass")


def test_the_odds_never_give_away_a_face_down_marker():
    assert over_a_marker("mines") == over_a_marker("oil") == over_a_marker("dummy")
    assert over_a_marker("mines").unknown_marker
    own = over_a_marker("mines", side="A")
    assert (own.unknown_marker, 0 in own.own_damage) == (False, False)


def test_neither_exact_odds_nor_estimates_depend_on_or_use_up_the_dice():
    found = []
    for seed in (1, 2):
        battle = arena(
            [place("renegade", 100, 200, speed=60)], [place("picket", 100, 188, 180)], seed=seed
        )
        untouched = battle.copy()
        found.append(odds(battle, "ram", Limit(0, 72)))
        assert battle.to_bytes() == untouched.to_bytes()
        assert battle.apply(Order("ram")) == untouched.apply(Order("ram"))
    assert found[0] == found[1]
    assert (found[0].exact, found[0].samples, found[0].margin) == (False, 72, 0.1155)


@pytest.mark.parametrize("side", ["B", None])
def test_only_the_side_to_act_may_ask(side):
    with pytest.raises(hfv.IllegalOrder, match="not this side's turn"):
        hfv.order_odds(standoff().view(side), Order("pass"))


def test_an_illegal_order_has_no_odds():
    with pytest.raises(hfv.IllegalOrder, match="no odds for crouch"):
        odds(standoff(), "crouch")


def test_orders_from_real_battles_have_the_odds_that_real_rolls_show():
    pick, tried = Random(3), Counter()
    for name in hfv.stock_scenarios():
        battle, bot = (
            hfv.Battle(hfv.load_scenario(name), 3, record=False),
            hfv.make_bot("standard", 3),
        )
        while not battle.over and battle.activations < 80:
            view = battle.view(battle.side_to_act)
            chosen = bot.choose(view)
            for order in (chosen, pick.choice(view.legal_orders())):
                tried[name, order.action] += 1
                if tried[name, order.action] == 1 and order.action not in ("ram", "u-turn"):
                    agrees_with_real_rolls(order_question(view, order))
            battle.apply(chosen)
    assert {"shoot", "turn", "walk", "accelerate"} <= {action for _, action in tried}


def agrees_with_real_rolls(question):
    exact = merged_odds(question, PATIENT).chances
    certain = all(len(chances) == 1 for chances in exact)
    sample = sampled_odds(question, Limit(samples=1 if certain else 180))
    for chances, shares in zip(exact, sample.chances, strict=True):
        assert sum(chances.values()) == 1
        assert shares.keys() <= chances.keys()
        for outcome, chance in chances.items():
            assert abs(shares.get(outcome, 0) - chance) <= 2 * sample.margin
