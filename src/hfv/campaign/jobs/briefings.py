"""The jobs' stories. Each kind has one for every round, so none is told twice in a campaign."""

from typing import Final, NamedTuple

from hfv.campaign.jobs.job import JobKind


class Story(NamedTuple):
    """The text may name the {gang}, its {leader}, the {place} and the {rival} programme."""

    title: str
    thing: str  # what is to be destroyed, guarded, fetched or cleared
    text: str


STORIES: Final[dict[JobKind, tuple[Story, ...]]] = {
    "road-block": (
        Story(
            "The Toll",
            "the toll gate",
            "The {gang} have put a gate across the road at {place}, and {leader} sets the toll by "
            "looking at your shoes. The hauliers have passed the hat round. It came to your fee.",
        ),
        Story(
            "Last Bus",
            "the wall of buses",
            "Every bus that the county owned now lies across the road at {place}, welded nose to "
            "tail by the {gang}. The county says that it does not want them back.",
        ),
        Story(
            "Dry Town",
            "the barricade",
            "No water truck has got past the {gang} at {place} for nine days. The mayor rang the "
            "Sanctioned Ops first, heard their rates, and then rang you.",
        ),
        Story(
            "The Senator's Car",
            "the checkpoint",
            "A senator on the procurement committee spent four hours at {place} while the {gang} "
            "went through her luggage. She would like to see what a walker does to a checkpoint.",
        ),
        Story(
            "Second Opinion",
            "the concrete wall",
            "{rival} looked at the wall that the {gang} have poured at {place}, and reported that "
            "no machine could break it. Your sponsor has had the report framed, and is waiting.",
        ),
        Story(
            "Harvest",
            "the grain trailers",
            "Forty tons of peaches are going soft behind the trailers that the {gang} dragged "
            "across {place}. The growers can pay until Thursday. After that they can pay in jam.",
        ),
        Story(
            "Border Post",
            "the customs house",
            "{leader} has declared {place} a republic, with the {gang} as its army and a customs "
            "house made of scrap. Washington declines to recognise it, and asks you to explain.",
        ),
    ),
    "depot": (
        Story(
            "Night Shift",
            "the fuel tank",
            "The guards at {place} heard that the {gang} were coming, and all fell ill together. "
            "The fuel tank is full, and you will be standing next to it.",
        ),
        Story(
            "Spare Parts",
            "the parts store",
            "Every spare knee in the programme is in one shed at {place}. Somebody has told the "
            "{gang} which shed. {rival} deny it, although nobody had asked them.",
        ),
        Story(
            "Dead Air",
            "the radio mast",
            "The station at {place} read out {leader}'s real name, and played a song about it. "
            "The {gang} are on their way to make a request.",
        ),
        Story(
            "Cold Chain",
            "the generator",
            "One generator at {place} keeps a whole county's vaccine cold. The {gang} asked for "
            "protection money, and the doctor gave them a leaflet.",
        ),
        Story(
            "Small Print",
            "the pump house",
            "The insurance on {place} lapsed at noon, and the new policy starts at dusk. The "
            "{gang} have a cousin at the broker's.",
        ),
        Story(
            "The Witness",
            "the strongroom",
            "A book-keeper who worked for the {gang} is locked in the strongroom at {place}, with "
            "the books. The marshals are an hour away. {leader} is nearer.",
        ),
        Story(
            "Open Day",
            "the control tower",
            "Your sponsor has invited the press to {place}, to see how safe a walker makes it. The "
            "invitation was printed in the paper, and the {gang} take the paper.",
        ),
    ),
    "convoy": (
        Story(
            "The Milk Run",
            "",
            "Two trucks of baby formula have to get through {place}. The dispatcher calls it a "
            "milk run, and laughs. The last three escorts met the {gang}, and did not.",
        ),
        Story(
            "Pay Day",
            "",
            "The miners beyond {place} have not been paid since spring. One truck has their wages "
            "and one has sand, and neither the drivers nor the {gang} know which.",
        ),
        Story(
            "Handle With Care",
            "",
            "The manifest says tractor parts, but the drivers will not smoke within a hundred "
            "yards of the load. The {gang} are waiting at {place}, and believe the manifest.",
        ),
        Story(
            "Moving Day",
            "",
            "The last eleven families are leaving {place}, with all that they own on two trucks. "
            "{leader} says that nobody leaves without settling up with the {gang}.",
        ),
        Story(
            "Walking Pace",
            "",
            "A general has said in print that a walker could not keep up with a bread van. Your "
            "sponsor has hired two bread vans, and routed them past the {gang} at {place}.",
        ),
        Story(
            "The Ballot",
            "",
            "The votes from three counties must get through {place} to be counted. The {gang} have "
            "been paid by one candidate, and possibly by both.",
        ),
        Story(
            "Seed Corn",
            "",
            "Two trucks of a wheat that grows in dust are due through {place}. The firm that sells "
            "the other kind has had a quiet lunch with {leader} of the {gang}.",
        ),
    ),
    "cargo": (
        Story(
            "Black Box",
            "the flight recorder",
            "A company jet came down at {place}, and the company is anxious that nobody should "
            "learn why. The {gang} saw the smoke. This is what the hands are for.",
        ),
        Story(
            "Lost Property",
            "the gyroscope",
            "A gyroscope fell off a {rival} transporter at {place}. Your engineers would love to "
            "return it, in a week or two. The {gang} only want it for the copper.",
        ),
        Story(
            "The Ransom",
            "the strongbox",
            "The ransom was left at {place} as agreed, and then the hostage walked home by "
            "himself. The family would like it back before the {gang} collect.",
        ),
        Story(
            "Wide of the Mark",
            "the medicine chest",
            "The relief flight dropped a clinic's whole winter at {place}, eleven miles from the "
            "clinic. {leader} of the {gang} is already taking bids.",
        ),
        Story(
            "Hot Potato",
            "the lead flask",
            "There is a flask lying at {place} that nobody should touch except with a steel arm "
            "ten feet long. The {gang} mean to open it and see.",
        ),
        Story(
            "Falling Star",
            "the satellite core",
            "What is left of a weather satellite has landed at {place}. For a weather satellite, "
            "it has brought a great many colonels to the telephone. The {gang} are circling it.",
        ),
        Story(
            "The Old Man",
            "the urn",
            "The founder of your sponsor's firm was on the way to his own funeral when the {gang} "
            "ran the hearse off the road at {place}. The board asks that he be carried level.",
        ),
    ),
    "block": (
        Story(
            "Market Day",
            "the market",
            "The {gang} have taken to parking in the market at {place}, and shopping without "
            "money. The stallholders want it back by Saturday.",
        ),
        Story(
            "Back to School",
            "the school yard",
            "Term began at {place} a month ago, but the {gang} are using the yard for racing. The "
            "teacher has hired you. The children have offered you more to stay away.",
        ),
        Story(
            "Vacant Possession",
            "the building site",
            "A developer bought six acres of {place} from a photograph, which had been cropped "
            "just to the left of the {gang}.",
        ),
        Story(
            "The Only Well",
            "the well square",
            "There is one good well in {place}, and {leader} sits on it in a deck chair, selling "
            "it by the cup. The rest of the {gang} mind the queue.",
        ),
        Story(
            "Photo Call",
            "the town square",
            "The brochure needs a picture of a walker in a grateful town. {place} is willing to be "
            "grateful, as soon as somebody gets the {gang} out of the shot.",
        ),
        Story(
            "Landing Ground",
            "the ball park",
            "The air ambulance can land at just one spot in {place}, and the {gang} shoot at it "
            "when it tries. It has fuel for one more try.",
        ),
        Story(
            "The Sheriff's Badge",
            "the courthouse lawn",
            "{place} has had four sheriffs this year, and the {gang} have all four hats. The fifth "
            "would like the lawn cleared before she is sworn in on it.",
        ),
    ),
    "hunt": (
        Story(
            "Paper on Them",
            "",
            "Three states have paper on {leader} and the {gang}, and a barman has sold you the "
            "name of {place}. He has probably sold them yours.",
        ),
        Story(
            "The Widow's Purse",
            "",
            "A woman walked into the hangar with her savings in a coffee can and a list of names. "
            "{leader} is at the top. The {gang} are camped at {place}.",
        ),
        Story(
            "Fan Mail",
            "",
            "{leader} has sent your sponsor a toy robot with its legs pulled off, and directions "
            "to {place}. The {gang} have all signed the card.",
        ),
        Story(
            "Out of Gas",
            "",
            "The {gang} robbed a tanker, and it was full of molasses. They are stuck at {place} "
            "until they have cleaned their fuel lines, which will be at about dawn.",
        ),
        Story(
            "Prime Time",
            "",
            "A network has an hour to fill, and will pay to watch a walker go after the {gang} at "
            "{place}. It is paying {leader} too, but less.",
        ),
        Story(
            "Unfinished Business",
            "",
            "{rival} went after the {gang} last month, and came home on a low-loader. They are "
            "still celebrating at {place}. Your sponsor can hardly keep still.",
        ),
        Story(
            "The Mail",
            "",
            "The {gang} have burnt their sixth mail van, and the Post Office has at last filled in "
            "the form. Their forwarding address is {place}.",
        ),
    ),
    "finale": (
        Story(
            "The Final Trial",
            "",
            "There is money for one programme, and the committee has tired of reading reports. "
            "{rival} have brought their best to the proving ground at {place}, with {leader} in "
            "front. The generals are behind thick glass, and the rounds are live.",
        ),
    ),
}
# For an enemy who comes back: {names} got away from the job called {title}.
GRUDGES: Final = (
    "{names} got away from you in {title}, and will be there.",
    "You last saw {names} in {title}. The dents have not been knocked out, or forgotten.",
    "Look out for {names}, back for more after {title}.",
    "Word is that {names} asked for this one, on account of {title}.",
    "You will know {names} from {title}, and be known.",
    "Since {title}, {names} can talk of nothing but you.",
    "There is a score from {title} for {names} to settle.",
)
