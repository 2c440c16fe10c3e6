import pytest

from hfv import BadInput, Battle, load_scenario, make_bot

SCENARIO = """
name = "Limping home"
[[sides]]
name = "Walker"
units = [{{ design = "{design}", at = [20, 60], {damage} }}]
[[sides]]
name = "Gang"
units = [{{ design = "pursuit", at = [160, 60], heading = 270 }}]
"""


@pytest.fixture
def start(tmp_path):
    def battle(damage, design="light-hfv"):
        path = tmp_path / "damaged.toml"
        path.write_text(SCENARIO.format(design=design, damage=damage))
        return Battle(load_scenario(path), 1)

    return battle


def figures(battle):
    unit = battle.view().units[0]
    return unit.points, unit.max_speed, unit.acceleration, unit.handling


@pytest.mark.rule("starting-damage")
def test_increments_apply_first_and_then_the_criticals_in_order_with_no_checks(start):
    battle = start('points-lost = 10, criticals = ["Hip", "foot"], speed = 30')
    assert figures(battle) == (26, 45 - 10 - 5, (15 - 3) // 2, 4 - 1 - 1)
    assert battle.view().units[0].criticals == (("left-leg", "hip"), ("left-leg", "foot"))
    assert not any(event.dice for event in battle.events if event.rule != "order-of-play")


def test_it_is_still_so_after_saving_and_the_battle_plays_to_its_end(start):
    battle = start('points-lost = 19, criticals = ["arm locked", "arm-locked"]', "picket")
    opened = Battle.from_bytes(battle.to_bytes())
    assert opened.view().units == battle.view().units
    assert opened.view().units[0].disabled_parts == ("left-arm", "right-arm")
    opened.play({side: make_bot() for side in opened.scenario.sides})
    assert opened.over


def test_what_a_wrecked_hand_held_lies_at_its_feet(start, tmp_path):
    design = 'name = "Gunhand"\nchassis = "light-hfv"\n[[weapons]]\nmount = "left-hand"\n'
    (tmp_path / "gunhand.toml").write_text(design + 'weapon = "combat-laser"')
    view = start('criticals = ["hand"]', "gunhand.toml").view()
    assert (view.units[0].weapons, [item.name for item in view.items]) == ((), ["combat laser"])


def test_a_unit_with_no_points_starts_as_a_wreck(start):
    battle = start("points-lost = 36")
    assert (battle.view().units[0].wrecked, battle.winner) == (True, "Gang")


@pytest.mark.parametrize(
    ("damage", "design", "message"),
    [
        ("points-lost = 37", "light-hfv", r"units\[1].points-lost: .* only 36 points"),
        ('criticals = ["hipp"]', "light-hfv", r"units\[1].criticals: .*did you mean 'hip'"),
        ('criticals = ["hip"]', "renegade", "a car cannot take the critical 'hip'"),
        ('criticals = ["leg-destroyed"], speed = 6', "light-hfv", "at most 5 mph"),
    ],
)
def test_damage_that_it_cannot_have_is_refused(start, damage, design, message):
    with pytest.raises(BadInput, match=message):
        start(damage, design)
