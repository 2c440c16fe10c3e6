"""Saying why tomllib refused a line, and how such a line is written.

This only words a refusal. What it guesses is shown to the player, and never used as data.
"""

import re
import tomllib
import unicodedata
from typing import Final

from hfv.catalogue.complaints import about_toml

SHOWN: Final = 80  # characters of a line
YES_OR_NO: Final = {
    "true": True,
    "yes": True,
    "on": True,
    "false": False,
    "no": False,
    "off": False,
}

_TEXT_KEYS: Final = ("name", "description", "link", "label", "side", "weapon", "design", "chassis")
_LIST_KEYS: Final = ("at", "increments", "criticals", "hit-location")
_OTHER_FILES: Final = {
    r"\{\\rtf": "this is rich text; save it as plain text",
    r'\{\s*"kind":\s*"hfv-battle"': "this is a saved battle, for hfv replay or the start page",
}
_PLAIN_DIGITS: Final = "a number is plain digits, with no unit, $ or separators"
_KEY: Final = r"[A-Za-z][\w -]*"
_PAIR: Final = re.compile(rf"(?:^|[{{,])\s*({_KEY}(?:\.[\w -]+)*)[=:]\s*")


def why_not_toml(text: str, complaint: str) -> str:
    for opening, cause in _OTHER_FILES.items():
        if re.match(opening, text):
            return cause
    lines = text.split("\n")
    if place := re.search(r" \(at line (\d+), column (\d+)\)", complaint):
        number, column = int(place[1]), int(place[2]) - 1
        complaint = complaint.replace(place[0], "")
    elif complaint.startswith(("Invalid value", "Expected")) and lines[-1].strip():
        number, column = len(lines), len(lines[-1])
        complaint = complaint.partition(" (at ")[0]
    else:
        return f"not valid TOML: {about_toml(complaint)}"
    line = lines[number - 1].removesuffix("\r")
    start = max(0, column - SHOWN + 20) if len(line) > SHOWN else 0
    shown = "..." * bool(start) + line[start : start + SHOWN]
    return f"not valid TOML at line {number}: {shown}; {_advice(line, column, complaint)}"


def _advice(line: str, column: int, complaint: str) -> str:
    letter = line[column : column + 1]
    if letter == "\r":
        return "its lines end with CR alone, so save it with LF or CRLF line endings"
    if not letter.isascii() and not letter.isalpha() and letter != "°":
        return f"retype the {unicodedata.name(letter, 'odd character').lower()} there"
    # The patterns are not linear, so they see only the neighbourhood of the slip.
    start = max(0, column - 200)
    mend = _mend(line[start : column + 200], column - start)
    if mend and not complaint.startswith("Cannot"):
        if _is_toml(mend[1]):
            return f"{mend[0]}, so write {mend[1]}"
        if mend[0] == _PLAIN_DIGITS:
            return f"{_PLAIN_DIGITS}, such as 20 or 300000"
    return about_toml(complaint)


def _is_toml(line: str) -> bool:
    try:
        tomllib.loads(line)
    except (ValueError, RecursionError):
        return False
    return True


def _hyphenated(key: str) -> str:
    return "-".join(key.split())


def _mend(line: str, column: int) -> tuple[str, str] | None:
    """The rule that was broken, and the part at fault as it should be written."""
    if note := re.match(r"\s*(?://|;|--)(.{0,40})", line):
        return "a note starts with #", f"#{note[1]}"
    if heading := re.match(r"\s*(\[+)([\w.-]+ [\w .-]+)(]+)\s*(#|$)", line):
        section, dot, name = heading[2].partition(".")
        name = _hyphenated(section) + dot + _hyphenated(name.replace(".", " "))
        return "a heading takes hyphens for spaces", f"{heading[1]}{name}{heading[3]}"
    pairs = list(_PAIR.finditer(line))
    if not (before := [pair for pair in pairs if pair.start(1) <= column]):
        bare = re.fullmatch(rf"\s*({_KEY}) +(\d+|\".*\")\s*", line)
        return ("an = is missing", f"{_hyphenated(bare[1])} = {bare[2]}") if bare else None
    pair, later = before[-1], pairs[len(before) :]
    typed = line[pair.end() : later[0].start() if later else None]
    typed = re.sub(r"(\s#|}).*", "", typed).strip()
    key = _hyphenated(pair[1])
    rule, value = _value(key.lower().replace("_", "-"), typed)
    if key != pair[1].strip():
        rule = "a key has a space in it"
    elif pair[0].rstrip().endswith(":"):
        rule = "a key is followed by =, not a colon"
    return (rule, f"{key} = {value}") if rule and typed else None


def _value(key: str, typed: str) -> tuple[str, str]:
    """No rule, if there is nothing wrong with it or no telling what."""
    if re.fullmatch(r'"[^"]*\\[^"]*"', typed):
        return "folders are parted by /", typed.replace("\\", "/")
    if re.fullmatch(r'".*".*"', typed) and key in _TEXT_KEYS:
        return "quotes within text must be single", '"' + typed[1:-1].replace('"', "'") + '"'
    if _is_toml(f"a = {typed}") and key not in _LIST_KEYS:
        return "", typed
    if re.fullmatch(r"'.*'", typed):
        return 'text needs "quotes" round it', f'"{typed[1:-1]}"'
    if re.search(r"""["{]|^'|\[.*\[""", typed):
        return "", typed
    if key in _TEXT_KEYS:
        return 'text needs "quotes" round it', f'"{typed}"'
    if key in _LIST_KEYS or typed.startswith(("[", "(")):
        inside = typed.strip("[]() ")
        items = re.split(r"[,/;]" if re.search(r"[,/;]|[a-z]", inside) else " +", inside)
        values = (_value("", item.strip())[1] for item in items if item.strip())
        rule = 'a list needs commas, [brackets], plain numbers and "quotes" round text'
        return rule, f"[{', '.join(values)}]"
    if typed.lower() in YES_OR_NO:
        return "yes and no are true and false", str(YES_OR_NO[typed.lower()]).lower()
    if re.match(r"[$£€+-]? ?\.?\d", typed):
        return _number(typed)
    return 'text needs "quotes" round it', f'"{typed}"'


def _number(typed: str) -> tuple[str, str]:
    found = re.fullmatch(r"[$£€+]? ?(-?)([\d.,' ]*\d) ?(k\b)? ?(?!(?:m|million)\b)\D*", typed, re.I)
    if not found:
        return _PLAIN_DIGITS, typed
    rule, digits = _PLAIN_DIGITS, found[2]
    if re.fullmatch(r"[1-9]\d{0,2}([.,' ]\d{3})+(\.00)?", digits):
        digits = re.sub(r"\.00$|\D", "", digits)
    elif re.fullmatch(r"\d+,\d\d?|\.\d+", digits):
        rule, digits = "a decimal has a point, with a digit before it", digits.replace(",", ".")
    elif re.fullmatch(r"0\d+", digits):
        rule = "a number cannot start with 0"
    if not re.fullmatch(r"\d{0,12}(\.\d+)?", digits):
        return _PLAIN_DIGITS, typed
    return rule, f"{found[1]}{float(digits) * (1000 if found[3] else 1):.15g}"
