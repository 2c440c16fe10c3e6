"""Exact odds under many made-up rule sets. Run it with: python benchmarks/odds_soak.py [FIRST LAST]

Each seed's small question and its hit on an equipped vehicle are held to plain enumeration, as a
small, a medium and a large question. Every tenth seed's ram and volley are held to real rolls.
"""

import sys
from collections import Counter
from pathlib import Path
from unittest.mock import patch

sys.path.insert(0, str(Path(__file__).parent.parent / "tests" / "odds"))

from proofs import disagreements, enumerated, equipped_question, large_questions, small_question

from hfv.odds import hints
from hfv.odds.merged import merged_odds
from hfv.odds.question import Limit, TooMuchWork

LIMIT = Limit(steps=3_000_000)


def against_enumeration(question):
    plain = enumerated(question)
    if plain is None:
        return "too many paths to enumerate"
    small = merged_odds(question, LIMIT)
    with patch.object(hints, "is_small", lambda *_: False):
        large = merged_odds(question, LIMIT)
    with patch.object(hints, "size_needed", lambda *_: "medium"):
        medium = merged_odds(question, LIMIT)
    right = small.chances == medium.chances == large.chances == plain
    return "equal to enumeration" if right else "WRONG"


def against_rolls(question):
    try:
        exact = merged_odds(question, LIMIT)
    except TooMuchWork:
        return "past the work limit"
    return "WRONG" if disagreements(exact, question, 7200) else "agree with 7,200 rolls"


def main(first=0, last=500):
    counts = Counter()
    for seed in range(first, last):
        verdicts = [against_enumeration(each(seed)) for each in (small_question, equipped_question)]
        if seed % 10 == 0:
            verdicts += map(against_rolls, large_questions(seed))
        counts.update(verdicts)
        if "WRONG" in verdicts:
            print(f"seed {seed}: {verdicts}", flush=True)
    print(dict(counts))
    return "WRONG" in counts


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
