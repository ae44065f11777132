"""A finished result that was changed. The game as it was is kept until somebody has looked."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from kdscore.formats.contents import GameFile
from kdscore.formats.files import read_files
from kdscore.formats.source import Source
from kdscore.formats.yaml.writer import write_game_file
from kdscore.language import tr, tr_count
from kdscore.messages.terms import listed
from kdscore.model.errors import InputError
from kdscore.referee.judge import referee
from kdscore.referee.result import GameResult
from kdscore.referee.scoring import score_players
from kdscore.referee.standings import winners


class Outcome(NamedTuple):
    """By seat. A new name counts, because it moves the game to another player's season."""

    names: tuple[str, ...]  # as they are compared
    totals: tuple[int | None, ...]  # None for a kingdom that is not done
    winners: tuple[int, ...]


def outcome_of(contents: GameFile) -> Outcome:
    players = contents.players
    if not players:
        return Outcome((), (), ())
    game = contents.game()
    if contents.may_lose_squares:
        scores = [each.score for each in referee(game).players]
    else:
        scores = list(score_players(players, game.rules))
    pairs = zip(players, scores, strict=True)
    totals = tuple(None if player.unfinished else score.total for player, score in pairs)
    first = () if None in totals else winners(game, scores)
    winning_seats = tuple(n for n, each in enumerate(players) if each.name in first)
    return Outcome(tuple(each.key for each in players), totals, winning_seats)


def as_it_was(contents: GameFile) -> GameFile | None:
    return _read(contents.changed_from) if contents.changed_from else None


@lru_cache(maxsize=16)
def _read(text: str) -> GameFile | None:
    with suppress(InputError):
        (contents,) = read_files([Source(text)])
        return contents if contents.players else None
    return None


def with_what_it_was(before: GameFile, after: GameFile) -> GameFile:
    """`after`, with the finished game from which its result differs, if there is one."""
    finished = as_it_was(before) or (before if before.is_finished else None)
    if not finished:
        return after._replace(changed_from="")
    # A photo that waits for a player may still change the result.
    if not after.unclaimed and outcome_of(finished) == outcome_of(after):
        return after._replace(changed_from="")
    kept = GameFile(finished.players, finished.options, winners=finished.winners)
    kept = kept._replace(duel_is_inherited=finished.duel_is_inherited)
    return after._replace(changed_from=write_game_file(kept))


def what_changed(contents: GameFile, result: Callable[[], GameResult]) -> str:
    """`Blue 41 → 36. Pink now wins.`, or nothing. `result` gives that of the game as it is."""
    finished = as_it_was(contents)
    if not finished:
        return ""
    was = outcome_of(finished)
    now = outcome_of(contents)
    if was == now:
        return ""
    changes = ", ".join(_changed_totals(finished, was, contents, now))
    sentences = [f"{changes}."] if changes else []
    names = [contents.players[index].name for index in now.winners]
    if not names:
        sentences.append(tr("The game is open again."))
    elif result().winner_is_open:
        sentences.append(tr("The winner is not settled."))
    elif len(now.names) > 1 and names != [finished.players[index].name for index in was.winners]:
        sentences.append(
            tr_count("{players} now wins.", "{players} now win.", len(names), players=listed(names))
        )
    return " ".join(sentences)


def _changed_totals(
    finished: GameFile, was: Outcome, contents: GameFile, now: Outcome
) -> list[str]:
    old_names = [each.name for each in finished.players]
    new_names = [each.name for each in contents.players]
    changes = []
    if len(old_names) == len(new_names):
        for old_name, name in zip(old_names, new_names, strict=True):
            if old_name != name:
                changes.append(f"{old_name} → {name}")
        old_names = new_names
    old = dict(zip(old_names, was.totals, strict=True))
    new = dict(zip(new_names, now.totals, strict=True))
    for name in old | new:
        if name not in old:
            changes.append(tr("{player} was added", player=name))
        elif name not in new:
            changes.append(tr("{player} was removed", player=name))
        elif old[name] != new[name]:
            changes.append(f"{name} {old[name]} → {'?' if new[name] is None else new[name]}")
    return changes
