"""hfv battle, hfv replay and hfv scenarios."""

from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from hfv.cli import flags
from hfv.cli.destinations import check_replaceable
from hfv.cli.output import event_json, harmless, print_events, print_json, print_warnings
from hfv.errors import BadInput

if TYPE_CHECKING:
    from hfv.battle.battle import Battle
    from hfv.battle.plan import SidePlan
    from hfv.battle.scenario import Scenario
    from hfv.battle.scoreboard import SideScore
    from hfv.battle.view import UnitView, View, WeaponView

Brief = Annotated[
    bool, typer.Option("--brief", help="One plain line for each thing that happened, and no dice.")
]


def battle(
    scenario: flags.ScenarioName,
    seed: flags.Seed = None,
    bot: flags.Bots = None,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the battle here.")] = None,
    option: flags.Options = None,
    house_rules: flags.HouseRules = None,
    brief: Brief = False,
    json: flags.Json = False,
) -> None:
    """Have bots fight one battle, and tell it die by die."""
    from hfv.battle.battle import Battle
    from hfv.battle.flaws import warnings_of
    from hfv.battle.scenario import load_scenario
    from hfv.bots.roster import bots_for

    check_replaceable("--save", save, "a saved battle")
    loaded = load_scenario(scenario, house_rules=house_rules, options=flags.options_from(option))
    seed = flags.fresh_seed() if seed is None else seed
    chosen = flags.pairs(bot, "--bot", f"{loaded.sides[0]}=random")
    try:
        bots = bots_for(loaded.sides, chosen, seed)
    except BadInput as error:
        raise BadInput(f"--bot: {error}") from None
    fight = Battle(loaded, seed)
    fight.play(bots)
    save_and_tell(fight, save, json, brief)
    print_warnings(warnings_of(loaded))


def save_and_tell(fight: "Battle", save: Path | None, json: bool, brief: bool = False) -> None:
    """The battle is told even if it cannot be saved."""
    try:
        if save:
            fight.save(save)
    finally:
        tell_battle(fight, json, brief)


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A saved battle.")],
    brief: Brief = False,
    json: flags.Json = False,
) -> None:
    """Tell a saved battle again."""
    from hfv.battle.battle import Battle

    tell_battle(Battle.load(file), json, brief)


def scenarios(json: flags.Json = False) -> None:
    """List the stock scenarios."""
    from hfv.battle.scenario import load_scenario, stock_scenarios

    loaded = {name: load_scenario(name) for name in stock_scenarios()}
    if json:
        listed = [
            {
                "name": name,
                "sides": each.sides,
                "title": each.name,
                "description": each.description,
                "goals": {side.name: side.goal for side in each.plan.sides},
            }
            for name, each in loaded.items()
        ]
        print_json({"scenarios": listed})
        return
    for name, each in loaded.items():
        typer.echo(f"{typer.style(name, bold=True)}: {_line_up(each)}")
        print(_wrapped(each.description, "  "), end="\n\n")
    print("Watch one with: hfv battle roadblock --seed 1")


def _line_up(scenario: "Scenario") -> str:
    from hfv.narration.goals import listed

    teams = [
        listed([side for side in scenario.sides if goal.is_with(side)])
        for goal in scenario.victory.goals
    ]
    return " against ".join(dict.fromkeys(teams))


def _wrapped(text: str, indent: str = "") -> str:
    from textwrap import fill

    return fill(harmless(text), 79, initial_indent=indent, subsequent_indent=indent)


def tell_battle(fight: "Battle", json: bool, brief: bool) -> None:
    from hfv.battle.battle import Battle
    from hfv.narration.goals import listed

    if json:
        print_json(
            {
                "scenario": fight.scenario.name,
                "seed": fight.seed,
                "winner": fight.winner,
                "winners": fight.winners,
                "ended_by": fight.ended_by,
                "turns": fight.turn,
                "activations": fight.activations,
                "score": fight.view().score,
                "events": [event_json(event) for event in fight.events],
            }
            | ({"story": _story(fight)} if brief else {})
        )
        return
    scenario = fight.scenario
    opening = Battle(scenario, 0, begin=False).view()
    typer.secho(f"{scenario.name} (seed {fight.seed})", bold=True)
    if scenario.description:
        print(_wrapped(scenario.description))
    if brief:
        _print_sides(opening)
        _print_story(_story(fight))
    else:
        _print_set_up(opening, scenario)
        print_events(fight.events)
    typer.secho("\nAt the end" if fight.over else "\nSo far", bold=True)
    for before, unit in zip(opening.units, fight.view().units, strict=True):
        if unit.side:
            print(harmless(f"  {unit.name} ({unit.side}): {_standing(unit)}"))
            for line in _damage(before, unit):
                print(harmless(f"    {line}"))
    typer.secho("\nScore", bold=True)
    for score in fight.view().score:
        beaten = "; beaten" * score.beaten
        print(harmless(f"  {score.side}: {score.goal_text} ({score.progress_text}{beaten})"))
        for aim in score.aims:
            print(harmless(f"    Second aim, {aim.status}: {aim.text}"))
    undecided = "A draw" if fight.over else "Unfinished"
    outcome = f"{listed(fight.winners)} won" if fight.winners else undecided
    when = f"in turn {fight.turn}" if fight.turn else "before turn 1"
    typer.secho(harmless(f"\n{outcome}, {when} (seed {fight.seed})."), bold=True)


def _story(fight: "Battle") -> list[dict[str, Any]]:
    """Order by order, as the table tells it."""
    from hfv.battle.internals import entries_of
    from hfv.narration.plain_lines import story_of

    return [
        {"turn": first.turn, "phase": first.phase, "unit": first.unit, "text": line.text}
        for entry in entries_of(fight)
        for (first, *_), line in story_of(entry.events, fight.scenario.start.units)
    ]


def _print_story(story: list[dict[str, Any]]) -> None:
    for turn, lines in groupby(story, key=lambda line: line["turn"]):
        typer.secho(f"\nTurn {turn}" if turn else "\nBefore turn 1", bold=True)
        for line in lines:
            print(harmless(f"  {line['text']}"))


def _print_sides(opening: "View") -> None:
    from hfv.narration.goals import listed

    print()
    for score in opening.score:
        names = listed([unit.name for unit in opening.units if unit.side == score.side])
        print(_wrapped(f"{score.side} ({names}): {score.goal_text}."))


def _print_set_up(opening: "View", scenario: "Scenario") -> None:
    for score in opening.score:
        _print_briefing(score, scenario.side_plans[score.side])
    print("\nPlaces are (cm from the west edge, cm from the north edge); heading 0° is north.")
    print("`hfv rules ID` explains the rule in brackets.\n")
    for unit in opening.units:
        if unit.side:
            print(harmless(_introduce(unit, scenario)))


def _print_briefing(score: "SideScore", side: "SidePlan") -> None:
    from hfv.narration.goals import listed

    allies = f" (with {listed(score.allies)})" if score.allies else ""
    print(f"\n{_wrapped(f'{score.side}{allies}: {score.goal_text}.')}")
    aims = "; ".join(aim.text for aim in score.aims)
    notes = [f"Second aims: {aims}."] * bool(aims)
    notes += [f"It runs when {score.runs_at}% of it is lost."] * bool(score.runs_at)
    for paragraph in filter(None, (side.briefing, " ".join(notes))):
        print(_wrapped(paragraph, "  "))


def _introduce(unit: "UnitView", scenario: "Scenario") -> str:
    book = scenario.book
    weapons = ", ".join(map(_weapon, unit.weapons)) or "unarmed"
    place, speed = f"at ({unit.x:g}, {unit.y:g})", unit.speed
    for arrival in scenario.victory.arrivals:
        if arrival.unit == unit.id:
            place, speed = f"comes on in turn {arrival.turn} {place}", arrival.mph
    if book.profiles[unit.kind].on_foot:
        figures = f"CON {unit.points}, armour {unit.armour}, skill {unit.skill}; {place}"
    else:
        figures = (
            f"{unit.points} points, armour {unit.armour}, handling {unit.handling}, "
            f"skill {unit.skill}; {place}, heading {unit.heading}°, {speed} mph\n"
            f"  maximum {unit.max_speed} mph, acceleration {unit.acceleration}, "
            f"braking {unit.braking}, increments {'/'.join(map(str, unit.increments)) or 'none'}"
        )
    return f"{unit.name} ({unit.side}, {book.chassis[unit.chassis].name}): {figures}\n  {weapons}"


def _weapon(weapon: "WeaponView") -> str:
    from hfv.narration.log import words

    notes = [words(weapon.mount)]
    notes += ["facing the rear"] * (weapon.facing == "rear") + ["linked"] * bool(weapon.link)
    return f"{weapon.name} ({', '.join(notes)})"


def _damage(before: "UnitView", unit: "UnitView") -> list[str]:
    """What a unit that is still on its wheels or feet has lost, beyond its points."""
    from hfv.narration.log import words
    from hfv.narration.phrases import FIGURES

    if unit.gone or unit.wrecked:
        return []
    lists = {
        "Now": [
            f"{name.lower()} {getattr(unit, figure)}"
            for figure, name in FIGURES.items()
            if getattr(unit, figure) != getattr(before, figure)
        ],
        "Criticals": [f"{words(part)} ({words(where)})" for where, part in unit.criticals],
    }
    return [f"{title}: {', '.join(each)}" for title, each in lists.items() if each]


def _standing(unit: "UnitView") -> str:
    from hfv.narration.phrases import LOSSES

    if unit.gone:
        return LOSSES.get(unit.gone, unit.gone)
    posture = [] if unit.posture == "upright" else [unit.posture]
    troubles = ["wrecked"] if unit.wrecked else [*posture, *unit.conditions]
    if unit.out_of_fight and not unit.wrecked:
        troubles.append("out of the fight")
    return ", ".join([f"{unit.points} of {unit.full_points} points", *troubles])
