"""For the scripts that write docs/playtest.md."""


def markdown(rows):
    header, *body = rows
    return "\n".join(f"|{'|'.join(map(str, row))}|" for row in (header, ["-"] * len(header), *body))
