"""Dominoes, named by their numbers or by their halves."""

import re

from kdscore.model.box import Domino
from kdscore.model.errors import NOWHERE, InputError, Place
from kdscore.model.notation import Notation
from kdscore.model.rules import VARIANTS, Rules
from kdscore.model.words import quoted
from kdscore.readers.rows import read_line
from kdscore.readers.source import Source


def no_records(variant: str, place: Place) -> InputError:
    message = (
        f"A move-by-move record cannot be judged with {VARIANTS[variant].title}. "
        "Write down the finished kingdoms as grids instead."
    )
    return InputError(message, place)


def numbered(text: str, rules: Rules, place: Place = NOWHERE, *, in_record: bool = False) -> Domino:
    number = text.strip().lstrip("#0").upper()
    if domino := rules.box.dominoes.get(number):
        return domino
    for variant in VARIANTS:
        if number in rules.plus(variant).box.dominoes:
            if in_record:
                raise no_records(variant, place)
            title = VARIANTS[variant].title
            raise InputError(f"Domino {number} is from {title}. Add --{variant}.", place)
    message = f"There is no domino {quoted(text)}. Use the number on its back, such as 19."
    raise InputError(message, place)


def read_domino(text: str, rules: Rules, notation: Notation) -> Domino:
    """A domino from its number or its halves, which keep the order in which they are typed."""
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
        flag = next((v for v in VARIANTS if rules.plus(v).box.like(*squares)), "any-dominoes")
        halves_typed = "-".join(map(str, squares))
        raise InputError(
            f"The box has no domino {halves_typed}. Check its crowns, or add --{flag}."
        )
    return Domino(copies[0].number if len(copies) == 1 else None, *squares)


def read_hand(text: str, rules: Rules) -> tuple[Domino, ...]:
    """Domino numbers between commas or spaces."""
    hand = [numbered(number, rules) for number in re.findall(r"[^\s,;]+", text)]
    if not hand:
        raise InputError("No dominoes are given. Write their numbers, like 3,19,48.")
    for domino in hand:
        if hand.count(domino) > 1:
            raise InputError(f"Domino {domino.number} is given twice, but the box has one.")
    if len(hand) > rules.dominoes_each:
        duel = "" if "mighty-duel" in rules.variants else ", or add --mighty-duel"
        message = f"These are {len(hand)} dominoes, but a player gets {rules.dominoes_each}."
        raise InputError(f"{message} Leave some out{duel}.")
    return tuple(hand)
