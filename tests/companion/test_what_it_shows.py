"""The odds, the faces of the die, and the news above the question."""

from companion.kitchen_table import at, choice, odds, say, table

from hfv.web.companion.report import report_of


def news(game):
    return [(line.unit, line.text) for line in report_of(game, 1, "").news]


def test_the_losses_of_both_sides_of_a_long_ram_are_added_up():
    game = table([at("renegade", 40)], [at("picket", 30)])
    # Four hits each at +4, against armour 3 and 5. Picket also rolls for the leg, and not to fall.
    say(game, "ram", 1, "head-on", 1, 2, 1, 1, 1, 2, 3, 4, 5, 1)
    assert ("Renegade", "Loses 9 points, 9 left") in [(a, b.split(". ")[0]) for a, b in news(game)]
    assert ("Picket", "Loses 10 points, 30 left. Speed goes from 30 to 0 mph") in news(game)


def test_a_model_is_not_moved_again_with_each_die():
    game = say(table([at("picket", 20)], [at("renegade")]), "shoot:left-shoulder", 4, "front")
    assert news(game) == [("Picket", "Move it one space (8 cm) straight ahead")]
    for face in (6, 1):
        assert not any("Move it" in text for _, text in news(say(game, face)))


def test_a_skid_that_has_been_moved_is_not_moved_again_when_it_slews():
    game = table([at("renegade", 60)], [at("picket")])
    say(game, "u-turn", "left", 5, "clear", 1, 1)  # the test skids; an odd skid slews, to the left
    (instruction,) = [line.text for line in report_of(game, 1, "").news if line.model]
    assert instruction.startswith("Slew it one lane (2 cm) to its left")


def test_the_news_on_a_phone_that_is_passed_round_does_not_give_a_dummy_away():
    game = say(table([at("outrider", 40)], [at("picket")]), "marker", "dummy:2", "no")
    assert ("Outrider", "Lays a marker, face down") in news(game)
    assert "dummy" not in str(news(game))
    assert "dummy" in str(report_of(game, 1, "A").news)


def test_each_face_of_a_damage_die_says_the_damage():
    game = say(table([at("picket", 20)], [at("picket")]), "shoot:left-arm", 1, "body", 6)
    faces = [choice(game, face).detail for face in (2, 3, 6)]  # d6 + 3 - 5 armour
    assert faces == ["no damage", "1 damage", "4 damage, critical"]


def test_a_panic_brake_beyond_the_brakes_is_shown_as_a_loss_of_control():
    # d6 + 2 - 4, at 5 mph a point: braking 8 covers only a total of 1.
    game = say(table([at("picket", 40)], [at("renegade")], "open"), "turn", 90)
    assert odds(game) == [{"No effect": "1/3", "Panic brake": "1/6", "Control lost": "1/2"}]
    for face in range(1, 7):
        meaning = choice(game, face).detail
        assert say(game, face).state.units[0].out_of_control == (meaning == "control lost")
        game.back()


def test_the_firer_is_reminded_what_its_weapon_can_bear_on():
    enemies = [at("renegade"), at("wasp")]
    turret = say(table([at("turret-interceptor", 20)], enemies), "shoot:turret")
    assert "nearest enemy" in turret.prompt.detail
    assert "rear arc" in say(table([at("picket", 20)], enemies), "shoot:right-body").prompt.detail


def test_each_hit_of_a_ram_is_numbered():
    # Speed factors 2 and 2 make four hits each. The car's come first.
    game = say(table([at("renegade", 40)], [at("picket", 30)]), "ram", 1, "head-on")
    for hit in (1, 2, 3, 4):
        assert game.prompt.text == f"Renegade: Damage (hit {hit} of 4)"
        say(game, 1)
    assert say(game, 1).prompt.text == "Picket: Damage (hit 1 of 4)"


def test_a_roll_that_is_asked_for_again_is_numbered():
    game = say(table([at("picket", 40)], [at("walker-hunter", 30)]), "pass", "shoot:hood", 2)
    assert say(game, "anywhere", 4, 1).prompt.text == "Picket: Damage"
    assert say(game, 6, 4, 6, 3).prompt.text == "Picket: Damage (roll 2)"  # that of its fall
