"""Saying what Back, Cancel or Undo took back. Every side reads it, so it holds no secret."""

from collections.abc import Sequence
from typing import Final

from hfv.companion.prompts import REFEREE, ROLL_ALL, ROLL_ONE, Prompt
from hfv.narration.log import LogEntry

THEN: Final = " \u203a "  # between taps, as the page writes them


def tell_answer(prompt: Prompt, answer: str) -> str:
    if answer == REFEREE:
        return "“Referee”"
    if prompt.secret_of:
        return "a secret choice"
    if prompt.kind == "die":
        what = {ROLL_ALL: "app's dice", ROLL_ONE: "app's die"}.get(answer, answer)
        return f"the {what} for {prompt.text}"
    label = next((choice.label for choice in prompt.choices if choice.id == answer), answer)
    return f"“{label}” for “{prompt.text}”"


def tell_step(said: Sequence[str], events: Sequence[LogEntry]) -> str:
    dice = sum(len(event.dice) for event in events if event.facts.get("purpose") != "tie")
    rolled = f", and {dice} {'die' if dice == 1 else 'dice'}" if dice else ""
    return f"{THEN.join(said) or 'the last step'}{rolled}"
