"""A page to hand to each side: its orders, its force, and tracks for the turn and the score."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Final

from hfv.art.template import SideLook
from hfv.battle.scenario import Scenario
from hfv.model.goals import Goal
from hfv.model.unit import Unit
from hfv.narration.goals import listed, tell_aim, tell_goal
from hfv.printing.forms import EDGE, LONGEST_TRACK, paragraph, section, tick, track
from hfv.printing.paper import GREY, WIDTH, Paper
from hfv.printing.pictures import draw_badge, draw_unit
from hfv.printing.record_sheet import starting_damage
from hfv.printing.rule_text import DAGGER, RuleText
from hfv.printing.secret_keepers import keepers_of

TERM: Final = 28  # the width of the column that names each
ROW: Final = 11


def draw_briefing(
    paper: Paper,
    scenario: Scenario,
    goal: Goal,
    units: Sequence[Unit],
    looks: Mapping[str, SideLook],
) -> None:
    """`units` are the side's own."""
    paper.new_page("Briefing")
    draw_badge(paper, looks[goal.side], EDGE, EDGE, 14)
    paper.fit(18, 0, WIDTH - 18, 10, goal.side, 22, bold=True)
    paper.fit(18, 10, WIDTH - 18, 5, f"Briefing for {scenario.name}", 10)
    paper.y = 18
    for text in (scenario.description, scenario.side_plans[goal.side].briefing):
        if text.strip():
            paragraph(paper, text, 10)
            paper.y += 2.5
    _terms(paper, scenario, goal)
    _force(paper, scenario, goal, units, looks[goal.side])
    _other_sides(paper, scenario, goal, looks)
    _tracks(paper, scenario, goal)
    _rules(paper, scenario)


def _goal_text(goal: Goal, scenario: Scenario) -> str:
    exit = scenario.side_plans[goal.side].exit
    return tell_goal(goal, scenario.victory, scenario.start.units, exit)


def _terms(paper: Paper, scenario: Scenario, goal: Goal) -> None:
    def name(term: str) -> None:
        paper.make_room(7)
        paper.y += 1.2
        paper.text(0, paper.y + 3.4, term, 9, bold=True)

    name("Goal")
    paragraph(paper, _goal_text(goal, scenario), 12, TERM, bold=True)
    for number, aim in enumerate(goal.aims):
        name("" if number else "Second aims")
        tick(paper, TERM, paper.y + 0.7, "", 10)
        paragraph(paper, tell_aim(aim, scenario.start.units), 10, TERM + 4.5)
    for term, text in _other_terms(scenario, goal):
        name(term)
        paragraph(paper, text, 10, TERM)


def _other_terms(scenario: Scenario, goal: Goal) -> Iterator[tuple[str, str]]:
    victory = scenario.victory
    if goal.allies:
        yield "Allies", listed(goal.allies)
    if home := scenario.side_plans[goal.side].home:
        yield "Withdraws", f"By the {home} edge"
    if goal.runs_at:
        whole = sum(cost for _, cost in goal.costs)
        yield "Runs", f"Once {goal.runs_at}% of its ${whole:,} cost is lost or withdrawn"
    winner = victory.winner_at_limit
    ending = f"{winner} wins" if winner else "it is a draw"
    yield "Last turn", f"Turn {victory.turn_limit}. If nothing else decides it then, {ending}"
    if goal.side in keepers_of(scenario):
        how = "Your face-down markers are on a secret page. Print it apart, and lay them unseen"
        yield "Secrets", how


def _force(
    paper: Paper, scenario: Scenario, goal: Goal, units: Sequence[Unit], look: SideLook
) -> None:
    arrivals = {each.unit: each for each in scenario.victory.arrivals}
    costs, book = dict(goal.costs), scenario.book
    plans = {each.name: each for each in scenario.side_plans[goal.side].units}
    section(paper, "Your force", "The numbers are those of the set-up map.")
    for unit in units:
        notes = [book.chassis[unit.design.chassis].name, f"skill {unit.skill}"]
        if crew := plans[unit.name].crew:
            notes.insert(0, crew)
        if unit.id in costs:
            notes.append(f"${costs[unit.id]:,}")
        if unit.id in goal.convoy:
            notes.append("in the convoy")
        speed = "" if unit.profile.on_foot else f" at {unit.speed} mph"
        if arrival := arrivals.get(unit.id):
            notes.append(f"comes on in turn {arrival.turn} by the {arrival.edge} edge{speed}")
        elif speed:
            notes.append(f"starts{speed}")
        if damage := starting_damage(unit, book):
            notes.append(f"damaged: {damage}")
        paper.make_room(ROW)
        y = paper.y
        paper.line((EDGE, y), (WIDTH - EDGE, y), 0.1, GREY)
        draw_unit(paper, unit, look, (6, y + ROW / 2), 3 if unit.profile.on_foot else 1.15)
        paper.fit(14, y, 44, ROW, f"U{unit.id + 1} {unit.name}", 10, bold=True)
        paper.fit(60, y, WIDTH - 60, ROW, ", ".join(notes), 9)
        paper.y += ROW


def _other_sides(
    paper: Paper, scenario: Scenario, goal: Goal, looks: Mapping[str, SideLook]
) -> None:
    section(paper, "What the others want", "")
    for other in scenario.victory.goals:
        if other.side != goal.side:
            paper.make_room(7)
            draw_badge(paper, looks[other.side], EDGE, paper.y, 5)
            paper.y += 0.7
            ally = " (your ally)" * goal.is_with(other.side)
            paragraph(paper, f"{other.side}{ally}: {_goal_text(other, scenario)}", 9, 7.5)
            paper.y += 2


def _tracks(paper: Paper, scenario: Scenario, goal: Goal) -> None:
    victory = scenario.victory
    arriving = [each.turn for each in victory.arrivals]
    advice = "Cross off each as it starts." + " Units come on in the shaded ones." * bool(arriving)
    section(paper, "Turns", advice)
    track(paper, range(1, victory.turn_limit + 1), arriving)
    if goal.to == "hold":
        most = victory.turn_limit * sum(zone.points for zone in victory.zones)
        again = " Go round again when it is full." * (most > LONGEST_TRACK)
        section(paper, "Points", f"Score as each turn ends.{again}")
        track(paper, range(1, min(most, LONGEST_TRACK) + 1), [victory.points_to_win])


def _rules(paper: Paper, scenario: Scenario) -> None:
    """Those that this scenario's terms call on, which the quick reference leaves out."""
    goals, sides = scenario.victory.goals, scenario.plan.sides
    used = {f"victory-{goal.to}": goal.to != "eliminate" for goal in goals} | {
        "victory-escape": any(side.exit for side in sides),
        "victory-elimination": True,
        "hfv-out-of-fight": True,
        "second-aims": any(goal.aims for goal in goals),
        "teams": any(goal.allies for goal in goals),
        "reinforcements": bool(scenario.victory.arrivals),
        "withdrawal": any(side.home for side in sides),
        "running": any(goal.runs_at for goal in goals),
    }
    section(paper, "How it is won", DAGGER)
    for id in (id for id, applies in used.items() if applies):
        height, draw = RuleText(id, scenario.book).set_in(paper, WIDTH, 7)
        paper.make_room(height)
        draw(0, paper.y)
        paper.y += height
