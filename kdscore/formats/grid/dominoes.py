"""Reads dominoes that are given by their numbers or by their halves."""

import re

from kdscore.editions.rules import EDITIONS, Rules
from kdscore.formats.grid.notation import Notation
from kdscore.formats.grid.rows import read_line
from kdscore.formats.source import Source
from kdscore.model.box import Domino
from kdscore.model.errors import NOWHERE, InputError, SourceLocation
from kdscore.model.text import quoted


def no_records_error(variant: str, place: SourceLocation) -> InputError:
    """Return the error which says that a move-by-move record cannot be judged in this variant."""
    message = (
        f"A move-by-move record cannot be judged with {EDITIONS[variant].title}. "
        "Write down the finished kingdoms as grids instead."
    )
    return InputError(message, place)


def numbered(
    text: str, rules: Rules, place: SourceLocation = NOWHERE, *, in_record: bool = False
) -> Domino:
    """Return the domino with this number on its back, or raise `InputError` if the box has none.

    If an expansion has the domino, the error advises adding that expansion. With `in_record`, it
    says instead that a move-by-move record cannot be judged with that expansion.
    """
    number = text.strip().lstrip("#0").upper()
    if domino := rules.box.numbered.get(number):
        return domino
    if not rules.box.numbered:
        example = rules.box.dominoes[-1]
        raise InputError(f"These dominoes go by their halves, as in {example}.", place)
    for edition, more in rules.extensions():
        if number in more.box.numbered:
            if in_record:
                raise no_records_error(edition.name, place)
            message = f"Domino {number} is from {edition.title}. Add --{edition.name}."
            raise InputError(message, place)
    message = f"There is no domino {quoted(text)}. Use the number on its back, such as 19."
    raise InputError(message, place)


def read_domino(text: str, rules: Rules, notation: Notation) -> Domino:
    """Return the domino that a text names by its number (`19`) or by its halves (`w1-f`).

    Halves keep the order in which they are typed. Raise `InputError` if the text is no domino, or
    if the rules check the box and the box has no such domino.
    """
    if re.fullmatch(r"#?[0-9]+|[A-Za-z]", text.strip()):
        return numbered(text, rules)
    rows = read_line(Source(re.sub(r"-(?![0-9])|[+,]", " ", text)).whole, notation)
    halves = [square for row in rows for square in row.squares]
    squares = [half for half in halves if half and half.terrain]
    if len(halves) != 2 or len(squares) != 2:
        message = f"{quoted(text)} is not a domino. Give its number or its halves: 19, W1F or w1-f."
        raise InputError(message)
    copies = rules.box.like(*squares)
    if not copies and rules.checks_box:
        having_it = (each.name for each, more in rules.extensions() if more.box.like(*squares))
        flag = next(having_it, "any-dominoes")
        typed = "-".join(map(str, squares))
        raise InputError(f"The box has no domino {typed}. Check its crowns, or add --{flag}.")
    return Domino(copies[0].number if len(copies) == 1 else None, *squares)


def read_hand(text: str, rules: Rules) -> tuple[Domino, ...]:
    """Return one player's dominoes from a list such as `3,19,w1-f`.

    Raise `InputError` if the list is empty, has more copies of a domino than the box, or has more
    dominoes than a player gets.
    """
    words = re.findall(r"[^\s,;]+", text)
    hand = [read_domino(word, rules, Notation(rules)) for word in words]
    if not hand:
        raise InputError("No dominoes are given. Write their numbers, like 3,19,48.")
    for domino in hand:
        copies = rules.box.like(*domino.halves)
        if domino.number and hand.count(domino) > 1:
            raise InputError(f"Domino {domino.number} is given twice, but the box has one.")
        alike = [each for each in hand if rules.box.like(*each.halves) is copies]
        if copies and len(alike) > len(copies):
            raise InputError(f"{domino} is given too often: the box has {len(copies)}.")
    if len(hand) > rules.dominoes_each:
        duel = "" if "mighty-duel" in rules.variants else ", or add --mighty-duel"
        message = f"These are {len(hand)} dominoes, but a player gets {rules.dominoes_each}."
        raise InputError(f"{message} Leave some out{duel}.")
    return tuple(hand)
