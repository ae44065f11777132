"""One game in each of the forms that people paste.

A form takes grids by name, each a list of rows of squares, and returns its lines. A line is a
string, or a pair for a row: the text before the row, and the row.
"""

WORDS = {"W": "Wheat", "F": "Forest", "L": "Lake", "G": "Grass", "S": "Swamp", "M": "Mine"}


def spaced(row):
    return " ".join(row)


def compact(row):
    return "".join(row).lower()


def commas(row):
    return ",".join(square.strip(".") for square in row)


def in_words(row):
    return ",".join(WORDS.get(s[0], s[0].replace("C", "Castle").strip(".")) + s[1:] for s in row)


def with_signs(sign):
    return lambda row: " ".join(square[0] + sign * int(square[1:] or 0) for square in row)


def listed(heading="{}:", spell=spaced, before="", between=""):
    def form(grids):
        lines = []
        for name, rows in grids.items():
            lines += [heading.format(name)] if heading else []
            lines += [(before.format(n), spell(row)) for n, row in enumerate(rows, 1)]
            lines += [] if between is None else [between]
        return lines

    return form


def chat(stamp, *, every_row=False):
    return lambda grids: [
        (f"{stamp}{name}: " if every_row or not index else "", compact(row))
        for name, rows in grids.items()
        for index, row in enumerate(rows)
    ]


def one_line_each(grids):
    return [(f"{name}:", "/".join(map(compact, rows))) for name, rows in grids.items()]


def side_by_side(gap):
    def form(grids):
        heading = gap.join(f"{name},,,," for name in grids)
        rows = zip(*grids.values(), strict=True)
        return [heading, *(("", gap.join(map(commas, each))) for each in rows)]

    return form


def names_in_first_column(*, repeated):
    return lambda grids: [
        (name if repeated or not index else "", f",{commas(row)}")
        for name, rows in grids.items()
        for index, row in enumerate(rows)
    ]


FORMS = {
    "plain": listed(),
    "bare names": listed("{}"),
    "bare names, compact": listed("{}", compact),
    "bare names, compact, no gaps": listed("{}", compact, between=None),
    "bare names, as a phone types": listed("{}", lambda row: compact(row).capitalize()),
    "headings": listed("## {}", between=None),
    "bold": listed("**{}**"),
    "bullets": listed(before="* "),
    "dashes": listed(before="- "),
    "numbered": listed(before="{}. "),
    "numbered without dots": listed(before="{} "),
    "quoted mail": listed("> {}:", before="> ", between=">"),
    "direction marks": listed("\u200e{}:", before="\u202a"),
    "stars": listed(spell=with_signs("*")),
    "crowns": listed(spell=with_signs("👑")),
    "brackets": listed(spell=lambda row: "".join(f"[{s.strip('.'):2}]" for s in row)),
    "wide holes": listed(
        spell=lambda row: "|" + "".join(f"{s.replace('.', '__'):2}|" for s in row)
    ),
    "sheet": listed("{},,,,", commas, between=",,,,"),
    "sheet without gaps": listed('"{}",,,,', commas, between=None),
    "sheet in words": listed("{},,,,", in_words, between=",,,,"),
    "chat": chat("19:30 "),
    "chat with dates": chat("[25/12/2026, 7:30:02 PM] "),
    "chat, a row a message": chat("25/12/2026, 19:30 - ", every_row=True),
    "one line each": one_line_each,
    "side by side": side_by_side(",,"),
    "side by side, touching": side_by_side(","),
    "names in the first column": names_in_first_column(repeated=False),
    "names in every row": names_in_first_column(repeated=True),
}


def text_of(lines):
    return "".join("".join(line) + "\n" for line in lines)
