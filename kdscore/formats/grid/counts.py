"""Reads a player's counts, awards and head start, such as `coins 11, towers 3, queen`."""

import re
from dataclasses import replace

from kdscore.editions.rules import EDITIONS, Rules
from kdscore.formats.source import Snippet
from kdscore.language import tr
from kdscore.model.edition import Award, Count
from kdscore.model.errors import InputError, SourceLocation, match_name, nearest
from kdscore.model.player import MOST_HEAD_START, Player
from kdscore.model.text import quoted

_WORD = r"-?[0-9][0-9.]*|[^\W\d_]+"
_HEAD_START = re.compile(
    r"""(?ix) \b(?:head[ _-]?start|handicap) [\s:=,;|"]*
    (?P<points>[-+]?[0-9]+(?:[.,][0-9]+)?) (?:\ points?)?"""
)
_FILLERS = {"the", "and", "true", "yes"}


def keys_of(counts: tuple[Count, ...], awards: tuple[Award, ...]) -> list[str]:
    """Return the words that a file uses as keys for these counts and awards, each once."""
    return list(dict.fromkeys([*(c.name for c in counts), *(a.key or a.name for a in awards)]))


def whole_number(text: str, place: SourceLocation) -> int:
    """Return the number in a text, or raise `InputError` unless it is whole and from 0 to 9999."""
    if not re.fullmatch(r"\+?[0-9]{1,4}", text.strip()):
        message = tr(
            "{text} is no number. Write a whole number from 0 to 9999.", text=quoted(text.strip())
        )
        raise InputError(message, place)
    return int(text)


def head_start_of(text: str, place: SourceLocation) -> int:
    """Return a text as a head start in points, from 0 to `MOST_HEAD_START`.

    Raise `InputError` for any other text.
    """
    if not re.fullmatch(r"\+?[0-9]{1,4}", text.strip()) or int(text) > MOST_HEAD_START:
        message = tr(
            "{text} is no head start. Write a whole number from 0 to {most}.",
            text=quoted(text.strip()),
            most=MOST_HEAD_START,
        )
        raise InputError(message, place)
    return int(text)


def is_only_a_head_start(line: Snippet) -> bool:
    """Return whether a line gives a head start, and has no other word or number.

    True for `handicap 10`, and false for `A handicap 10 years ago`.
    """
    rest = line.without(_HEAD_START)
    return rest is not line and not re.search(_WORD, rest.text)


def is_counts(line: Snippet, rules: Rules, *, above_rows: bool) -> bool:
    """Return whether a line below a grid gives that player's counts, awards or head start.

    True for `coins 11, towers 3`. `above_rows` says that rows follow directly, so that a line such
    as `Queen` is their name instead. If the rules have no counts or awards, those of every edition
    are recognised, so that they can be refused later.
    """
    if is_only_a_head_start(line):
        return not above_rows
    words = re.findall(_WORD, line.without(_HEAD_START).text.casefold()[:200])
    if rules.counts or rules.awards:
        return _are_counts_in_play(words, rules, above_rows=above_rows)
    return not above_rows and _are_counts_of_any_game(words)


def _has_a_number_and_another_word(words: list[str]) -> bool:
    """Return whether there are at least two words, and one of them is a number."""
    return len(words) > 1 and any(word[-1].isdigit() for word in words)


def _are_counts_in_play(words: list[str], rules: Rules, *, above_rows: bool) -> bool:
    """Return whether the words of a line give counts or awards that these rules have.

    `above_rows` says that rows follow directly, so that a single word is their name instead.
    """
    keys = keys_of(rules.counts, rules.awards)
    awards = {award.name for award in rules.awards}
    starts_with_a_key = any(nearest(word, keys, cutoff=0.75) for word in words[:2])
    if starts_with_a_key and (
        _has_a_number_and_another_word(words) or awards.intersection(words[1:])
    ):
        return True
    if not words or (len(words) == 1 and above_rows):  # one word above rows is a name
        return False
    return set(words) <= {*keys, *awards, "totem", *_FILLERS}


def _are_counts_of_any_game(words: list[str]) -> bool:
    """Return whether the words of a line start like the counts or awards of any edition."""
    has_a_value = _has_a_number_and_another_word(words)
    for edition in EDITIONS.values():
        if any(award.key in words[:1] for award in edition.awards):
            return True
        keys = keys_of(edition.counts, edition.awards)
        if has_a_value and any(word in keys for word in words[:2]):
            return True
    return False


def with_counts(player: Player, line: Snippet, rules: Rules) -> Player:
    """Return a copy of the player with the counts, awards and head start that a line gives.

    Raise `InputError` for a count that the rules lack, or if names and numbers do not pair up.
    """
    player = _with_head_start(player, line)
    if is_only_a_head_start(line):
        return player
    line = line.without(_HEAD_START)
    names = dict.fromkeys([*keys_of(rules.counts, rules.awards), *(a.name for a in rules.awards)])
    if not names:
        raise InputError(f"These rules have no counts such as {quoted(line.text)}.", line.place)
    words = [word for word in line.find_all(_WORD) if word.text.casefold() not in _FILLERS]
    numbers = [word for word in words if word.text[-1] in "0123456789."]
    labels = [word for word in words if word not in numbers]
    counts = dict(player.counts)
    claims = set(player.claims)
    for word in labels:
        written = word.text
        if f"{written.casefold()}s" in names:
            written += "s"
        name = match_name(written, names, "count", word.place)
        if any(name == count.name for count in rules.counts):
            if name in counts or not numbers:
                raise InputError(f"Give one number of {name}, as in: {name} 3", word.place)
            number = numbers.pop(0)
            counts[name] = whole_number(number.text, number.place)
        elif any(name == award.name for award in rules.awards):
            claims.add(name)
    if numbers:
        raise InputError(f"Say what {numbers[0].text} counts, or remove it.", numbers[0].place)
    return replace(player, counts=counts, claims=frozenset(claims))


def _with_head_start(player: Player, line: Snippet) -> Player:
    """Return the player with the head start that a line gives, or unchanged if it gives none.

    Raise `InputError` if the player has a head start already.
    """
    for found in _HEAD_START.finditer(line.text):
        points = line.part(*found.span("points"))
        if player.head_start:
            raise InputError("This player has a head start already. Keep one.", points.place)
        player = replace(player, head_start=head_start_of(points.text, points.place))
    return player
