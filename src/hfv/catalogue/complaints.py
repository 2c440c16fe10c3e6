"""What msgspec and tomllib say is wrong, in words for someone who is not a programmer."""

import re
from collections.abc import Sequence
from typing import Final

# Each is applied in turn, so the particular come before the general.
_OF_VALUES: Final = {
    r" \| null": "",
    r"Expected `\w+` of length >= 1$": "it cannot be empty",
    r"Expected `(?:str|bytes)` of length <= (\d+)": r"it is too long; the limit is \1 characters",
    r"Expected `\w+` of length <= (\d+)": r"it has too many entries; the limit is \1",
    r"Expected `\w+` of length >= (\d+)": r"it needs at least \1 entries",
    r"Expected `\w+` of length (\d+).*": r"it needs exactly \1 entries",
    r"Expected `str` matching regex .*": "it is not written in the way that is needed",
    r"(-?\d+)\.0$": r"\1",
    r" <= (\S+)": r" of \1 or less",
    r" >= (\S+)": r" of \1 or more",
    r" < ": " below ",
    r" > ": " above ",
    r"`int`, got `float`": "a whole number, with no decimal point",
    r"`array`, got `object`": "a list, got a table; head each entry with [[double brackets]]",
    r"Invalid enum value": "it cannot be",
    r"Invalid base64 encoded string": "the file did not arrive whole; choose it again",
    r"Object missing required field": "missing the key",
    r"(`(?:int|float)`, got `str`)": r"\1; write plain digits, with no unit, $ or separators",
    r"`str \| object`": "a name in quotes, or a table",
    r"got `str`": "got text",
    r"`int`": "a whole number",
    r"`float`": "a number",
    r"`str`": "text in quotes",
    r"`bool`": "true or false",
    r"`array`": "a list",
    r"`object`": "a table",
    r"`null`": "nothing",
    r"`(?:date|time|datetime)`": "a date or a time",
    r"`": "'",
}
_OF_TOML: Final = {
    r"Cannot overwrite a value": "this key is given twice",
    r"Cannot declare .* twice": "this heading is given twice",
    r"Cannot (?:mutate immutable|redefine) namespace .*": "this is already given above",
    r"(?:Illegal|Found invalid) character '\\n'": "a closing quote is missing",
    r"Expected \"'\"|Unterminated string": "a closing quote is missing",
    r"Unclosed array": "a list needs commas between its entries, and a closing ]",
    r"Unclosed inline table": "a table needs commas between its entries, and a closing }",
    r"Expected '=' after a key in a key/value pair": "an = is missing, or a key has a space in it",
    r"Expected newline or end of .* statement": "a line holds one key = value; put # before a note",
    r"Invalid statement": "a line is a key = value, a [heading] or a # note",
    r"Expected ']]?' at the end of an? (?:table|array) declaration": "a closing ] is missing",
    r"Invalid initial character for a key part": "a key is missing, or there is a comma too many",
    r"Invalid hex value|Unescaped '\\' in a string": "write / in place of a backslash",
    r"Duplicate inline table key": "this key is given twice:",
    r"(?:Illegal|Found invalid) character '\\x.*": "there is a hidden character; retype the line",
    r"Invalid value": "a value is missing or mistyped",
    r"Exceeds the limit .*": "a number is too long",
    r"end of document": "the end of the file",
}
# For the keys whose shape cannot be guessed from their names.
_EXAMPLES: Final = {
    "aims": 'write aims = ["no-fall", { aim = "win-by", turn = 8 }]',
    "arrives": "it is the number of a turn, as in arrives = 3",
    "deploy-in": "give two opposite corners, as in deploy-in = [[0, 0], [40, 120]]",
    "runs-at": "it is the per cent of its cost that is lost, as in runs-at = 50",
    "structures": 'write structures = ["the depot"]',
    "zones": 'write zones = [{ name = "the yard", at = [90, 60], radius = 16 }]',
}


def _reworded(complaint: str, wording: dict[str, str]) -> str:
    for jargon, plain in wording.items():
        complaint = re.sub(jargon, plain, complaint)
    return complaint[:1].lower() + complaint[1:]


def about_value(complaint: str) -> str:
    return _reworded(complaint, _OF_VALUES)


def how_to_write(keys: Sequence[str | int]) -> str:
    """To add to a complaint about the value at these keys."""
    last = next((key for key in reversed(keys) if isinstance(key, str)), "")
    return f"; {_EXAMPLES[last]}" if last in _EXAMPLES else ""


def about_toml(complaint: str) -> str:
    return _reworded(complaint, _OF_TOML)
