"""An entry whose file is in memory, and short ways to write what is put into it."""

import kdscore
from kdscore.entry.entry import Entry
from kdscore.formats.contents import GameFile
from kdscore.formats.rule_options import RuleOptions
from kdscore.formats.yaml.writer import write_game_file
from tests.helpers import contents_of


def opened(text="", **options):
    """`entry.files` has the text of each save."""
    files = []

    def save(contents):
        files.append(write_game_file(contents))
        return ""

    entry = Entry(contents_of(text) if text else GameFile(), save, **options)
    entry.files = files
    return entry


def seated(*names, rules=()):
    """A game as the phone page starts it: everyone has a seat, and nobody a kingdom."""
    seats = "".join(f"  {name}: {{kingdom: ., unfinished: true}}\n" for name in names)
    return opened(f"id: 0123456789abcdef\nplayers:\n{seats}", added=RuleOptions(rules))


def rows(diagram, *rules):
    return list(kdscore.parse_kingdom(diagram, rules=kdscore.Rules(rules)).rows)


def square(text, *rules):
    return rows(f"C {text}", *rules)[0][1]


def drawn(kingdom_rows):
    return "/".join(kdscore.Kingdom(kingdom_rows).lines())


def board(entry, name):
    return drawn(entry.player(name).kingdom.rows)


def names(players):
    return [each.name for each in players]
