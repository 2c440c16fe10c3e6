"""Bringing a stored battle of an earlier format up to date, as plain data."""

from typing import Any

Data = dict[str, Any]


def with_passages(state: Data) -> Data:
    """Format 1 had `crossings`. An undo patch converts as a state does."""
    if "crossings" not in state:
        return state
    rest = {key: value for key, value in state.items() if key != "crossings"}
    return rest | {"passages": [_passage(each) for each in state["crossings"]]}


def _passage(crossing: Data) -> Data:
    # The HFV's front met it if they were face to face, or if the HFV came up behind it.
    by_front = crossing["overtaken"] or not crossing["parallel"]
    kept = {key: value for key, value in crossing.items() if key != "overtaken"}
    return kept | {"by_front": by_front}
