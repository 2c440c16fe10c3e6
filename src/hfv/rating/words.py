"""A rating in sentences and tables, for the command, the garage and a supplement."""

from hfv.catalogue.die_text import capital, listed
from hfv.playtest.cells import Cell, Figure, Table, percent
from hfv.printing.lab_result import LabBar, LabChart, LabResult
from hfv.rating.verdict import Rating, Showing

CAVEAT = (
    "Bots fought these battles; people will play differently. "
    "Worth is in Dark Future's dollars: its stock cars, taken together, are worth what they cost."
)
EVEN = (
    "Its wins against forces of the same overall worth. A draw counts half. "
    "Brackets hold 95% intervals."
)
ADDING_UP = [
    "Find each force's main kind: whichever of HFVs, cars, bikes and people has the most worth.",
    "Count each unit at its worth against the enemy's main kind (if none, its overall worth).",
    "If a force mixes kinds, add a tenth to it. If its lesser kinds came to less, add only that.",
    "Get the two totals within 3%. That is usually fair over many maps and goals.",
    "Keep to the skills that were rated, and playtest it: any one map may favour a side.",
]


def worth_sentence(rating: Rating) -> str:
    subject = f"{rating.design}, at skill {rating.skill}, is worth"
    if rating.off_scale == "above":
        return f"{subject} more than ${rating.worth:,}: it beats the most that the pool can field."
    if rating.off_scale == "below":
        return (
            f"{subject} next to nothing in battle, and at most ${rating.high:,}: "
            "a dozen of it lose to the weakest in the pool."
        )
    return (
        f"{subject} about ${rating.worth:,}. "
        f"Allowing for luck, it is between ${rating.low:,} and ${rating.high:,}."
    )


def price_sentence(rating: Rating) -> str:
    costs = f"It costs ${rating.cost:,}"
    if rating.off_scale or not rating.cost:
        return f"{costs}."
    if rating.low <= rating.cost <= rating.high:
        return f"{costs}, which is fair as far as the battles can tell."
    ratio = rating.worth / rating.cost
    if ratio >= 2:
        return f"{costs}, so it is worth {ratio:.1f} times its price."
    gap = f"{abs(ratio - 1):.0%} {'more' if ratio > 1 else 'less'}"
    return f"{costs}, so it is worth {gap} than its price."


def form_sentences(rating: Rating) -> list[str]:
    """What it is good and bad against, and at."""

    def those(verdict: str) -> str:
        parts = (
            (word, [each.name for each in showings if each.verdict == verdict])
            for word, showings in (("against", rating.against), ("at", rating.goals))
        )
        return ", and ".join(f"{word} {listed(names)}" for word, names in parts if names)

    found = [f"It is {each} {those(each)}." for each in ("good", "bad") if those(each)]
    if rating.against and not found:
        return ["No strength or weakness stands out from luck."]
    return found


def sentences(rating: Rating) -> list[str]:
    return [worth_sentence(rating), price_sentence(rating), *form_sentences(rating)]


def headline(rating: Rating) -> str:
    rules = f" under {rating.rule_set}" if rating.rule_set else ""
    return f"{rating.design}{rules}: {rating.battles:,} battles, seed {rating.seed}"


def tables(rating: Rating) -> list[Table]:
    def table(id: str, title: str, what: str, showings: list[Showing], note: str) -> Table:
        rows: list[list[Cell]] = [
            [capital(each.name), percent(each.wins), f"{each.battles:,}"] for each in showings
        ]
        return Table(id, title, [what, "Wins", "Battles"], rows, note)

    worths: list[list[Cell]] = [
        [
            capital(each.name),
            Figure(f"${each.worth:,}", f"{each.low:,} to {each.high:,}"),
            f"{each.battles:,}",
        ]
        for each in rating.worth_against
    ]
    steps = (f"{number}. {step}" for number, step in enumerate(ADDING_UP, 1))
    how = "\n".join(["A mixed enemy counts as its main kind here. To make a fair fight:", *steps])
    found = [
        Table("worths", "Worth by enemy", ["Against", "Worth", "Battles"], worths, how),
        table("against", "Wins by enemy", "Against", rating.against, ""),
        table("goals", "Wins by goal", "At", rating.goals, EVEN),
    ]
    return [each for each in found if each.rows]


def lab_result(rating: Rating) -> LabResult:
    worth = LabBar(rating.design, rating.worth, rating.low, rating.high, rating.cost)
    charts = [LabChart("Worth in battle", "dollars", (worth,), "Price")]
    if worths := tuple(
        LabBar(capital(each.name), each.worth, each.low, each.high) for each in rating.worth_against
    ):
        charts.append(LabChart("Worth against each kind of enemy", "dollars", worths))
    if bars := tuple(
        LabBar(capital(each.name), each.wins.value, each.wins.low, each.wins.high)
        for each in (*rating.against, *rating.goals)
    ):
        charts.append(LabChart("Wins at equal overall worth", "share", bars))
    return LabResult(
        title=f"What {rating.design} is worth",
        rule_set=rating.rule_set,
        battles=rating.battles,
        seed=str(rating.seed),
        findings=tuple(sentences(rating)),
        charts=tuple(charts),
    )
