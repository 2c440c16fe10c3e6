"""hfv campaign."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hfv.cli import flags
from hfv.cli.output import harmless, print_warnings
from hfv.errors import BadInput

if TYPE_CHECKING:
    from hfv.campaign.state import Campaign
    from hfv.catalogue.designs import Design
    from hfv.catalogue.rulebook import Rulebook

app = typer.Typer(
    help="The Trials: eight jobs in which damage, pilots and money carry over.",
    no_args_is_help=True,
    rich_markup_mode=None,
)
CampaignFile = Annotated[
    Path, typer.Argument(metavar="FILE", help="A campaign, as the browser imports and exports it.")
]


@app.command()
def new(
    file: CampaignFile,
    seed: flags.Seed = None,
    team: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="longshanks (the default), anvil or terriers."),
    ] = None,
    design: Annotated[
        list[str] | None,
        typer.Option(
            "--design",
            metavar="DESIGN",
            help="Buy this in place of a team: a stock name or a .toml file. Repeatable.",
        ),
    ] = None,
    option: flags.Options = None,
    house_rules: flags.HouseRules = None,
    json: flags.Json = False,
) -> None:
    """Start a campaign. It never writes over a file."""
    from hfv.battle.battle import MAX_SEED
    from hfv.campaign.file import save
    from hfv.campaign.play import new_campaign
    from hfv.campaign.teams import ready_made_team, ready_made_teams
    from hfv.catalogue.rulebook import load_rulebook
    from hfv.cli import campaign_report

    if os.path.isfile(file) and file.stat().st_size:  # noqa: PTH113 (it forgives a long name)
        raise BadInput(f"{file}: that file exists, so it is left as it is; pick another name")
    if team is not None and design:
        raise BadInput("--team and --design: give one or the other")
    seed = flags.fresh_seed() if seed is None else seed
    if abs(seed) > MAX_SEED:
        raise BadInput("--seed: too long; the limit is 128 bits")
    book = load_rulebook(house_rules, flags.options_from(option))
    if design:
        campaign = _buying(new_campaign(seed, book), _own_designs(design, book), "--design")
    else:
        made = ready_made_teams(book)[0] if team is None else ready_made_team(team, book, "--team")
        campaign = _buying(new_campaign(seed, book, made.name), made.designs, f"--team {made.id}")
    save(file, campaign)
    if json:
        campaign_report.print_as_json(campaign, file)
        return
    campaign_report.print_state(campaign)
    print(
        harmless(
            f"\nWrote {file}. To play it, run hfv and import it on the campaign page. "
            "Or let a bot: hfv campaign auto FILE"
        )
    )


def _own_designs(names: list[str], book: "Rulebook") -> list["Design"]:
    from hfv.catalogue.construction import require_legal
    from hfv.catalogue.designs import design_file, load_design

    designs = [load_design(design_file(name, book) or name, book, "--design") for name in names]
    for name, design in zip(names, designs, strict=True):
        require_legal(design, book, name)
    if not any(book.profile_of(design.chassis).legs for design in designs):
        raise BadInput("--design: at least one must be an HFV, such as picket")
    return designs


def _buying(campaign: "Campaign", designs: list["Design"], flag: str) -> "Campaign":
    from hfv.campaign.play import apply
    from hfv.campaign.state import Refused
    from hfv.campaign.steps import Buy

    for design in designs:
        try:
            campaign = apply(campaign, Buy(design))
        except Refused as refusal:
            fix = "Pick another --team, or other machines with --design."
            raise BadInput(f"{flag}: cannot buy {design.name}. {refusal} {fix}") from None
    return campaign


@app.command()
def show(
    file: CampaignFile,
    ledger: Annotated[bool, typer.Option("--ledger", help="List every payment too.")] = False,
    option: flags.Options = None,
    house_rules: flags.HouseRules = None,
    json: flags.Json = False,
) -> None:
    """Tell how a campaign stands: its history, its team, and the jobs on offer or the verdict."""
    from hfv.campaign.file import load
    from hfv.cli import campaign_report

    campaign, _ = load(file)
    _require_own_rules(campaign, file, house_rules, option)
    if json:
        campaign_report.print_as_json(campaign, file)
        return
    campaign_report.print_history(campaign)
    if ledger:
        campaign_report.print_ledger(campaign)
    campaign_report.print_state(campaign)


@app.command()
def auto(
    file: CampaignFile,
    rounds: Annotated[
        int | None, typer.Option(metavar="N", help="Stop after this many; by default, at the end.")
    ] = None,
    option: flags.Options = None,
    house_rules: flags.HouseRules = None,
    json: flags.Json = False,
) -> None:
    """Let a bot manage the team and fight its jobs. The file is saved after each round."""
    from hfv.battle.writing import why_unwritable
    from hfv.campaign.file import load, save
    from hfv.campaign.manager.rounds import play_round
    from hfv.cli import campaign_report

    if rounds is not None and rounds < 0:
        raise BadInput(f"--rounds {rounds}: it must be 0 or more")
    campaign, battles = load(file)
    _require_own_rules(campaign, file, house_rules, option)
    if not campaign.over and (why := why_unwritable(file)):
        raise BadInput(f"{file}: cannot write it: {why}")
    played = 0
    while not campaign.over and played != rounds:
        round, played = campaign.round, played + 1
        if campaign.phase == "fighting" and any(each.round == round for each in battles):
            # It would otherwise pass for the replay of the battle that the bot fights.
            battles = tuple(each for each in battles if each.round != round)
            print_warnings([f"{file}: the bot fights round {round}'s unfinished battle afresh"])
        campaign = play_round(campaign, record=True)
        save(file, campaign, battles)
        if not json:
            campaign_report.print_history(campaign, since=round)
    if json:
        campaign_report.print_as_json(campaign, file)
    else:
        campaign_report.print_state(campaign)


def _require_own_rules(
    campaign: "Campaign", file: Path, house_rules: Path | None, option: list[str] | None
) -> None:
    """A script may give every command the same rules."""
    from msgspec import to_builtins
    from msgspec.structs import replace

    from hfv.catalogue.rulebook import load_rulebook, with_options

    own = campaign.book
    given = replace(load_rulebook(house_rules), options=own.options) if house_rules else own
    if to_builtins(with_options(given, flags.options_from(option))) != to_builtins(own):
        raise BadInput(
            f"{file}: a campaign keeps the rules that it was started with, and these differ; "
            "leave out --house-rules and --option, or give them to hfv campaign new"
        )
