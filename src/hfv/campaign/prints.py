"""The team's record sheets, as its machines now stand. A job's kit is that of its scenario."""

from hfv.art.template import template
from hfv.battle.wear import weapons_carried
from hfv.campaign.forces import sheet_of, usual_force
from hfv.campaign.state import Campaign, Refused
from hfv.printing.marks import rules_line
from hfv.printing.paper import Kit, Paper
from hfv.printing.print_options import Ink, PaperSize
from hfv.printing.record_sheet import Sheet, draw_record_sheets


def record_sheets(campaign: Campaign, paper: PaperSize = "a4", ink: Ink = "grey") -> Kit:
    """Each machine has its crew on the job in hand, or else its usual one."""
    if not campaign.machines:
        raise Refused("The team has no machine to print.")
    pilots = {pilot.id: pilot for pilot in campaign.pilots}
    crews = {s.machine: pilots.get(s.pilot) for s in campaign.force or usual_force(campaign)}
    sheets = []
    for machine in campaign.machines:
        pilot = crews.get(machine.id)
        unit = sheet_of(campaign, machine, pilot)
        unit.weapons = weapons_carried(unit)
        sheets.append(Sheet(unit, machine.design, pilot.name if pilot else "No crew"))
    pages = Paper(paper, f"{campaign.name}, round {campaign.round}", ink, rules_line(campaign.book))
    draw_record_sheets(pages, sheets, template().sides[0], campaign.book)
    return pages.finished()
