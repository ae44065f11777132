"""Comparing a log's play with its saved game, and correcting the game from the play."""

from dataclasses import replace
from hashlib import blake2s

from kdscore.formats.contents import GameFile
from kdscore.formats.logs.play import Play
from kdscore.formats.logs.reader import game_of
from kdscore.games.household import Household
from kdscore.games.import_record import ImportedPlay
from kdscore.games.pairing import scoreline_of, winners_of
from kdscore.model.season import PlayedGame
from kdscore.model.text import fold_case


def as_recorded(name: str, play: Play, played: PlayedGame) -> ImportedPlay:
    """Return the import record's item for a play that agrees with the saved game of this name.

    `play` is the play as its log has it, and `played` is the same play after judging.
    """
    agreed = hash_of(game_of(play))
    return ImportedPlay(name, scoreline_of(played), agreed, play.id, edited=play.edited)


def agree(game: PlayedGame, play: Play, played: PlayedGame) -> bool:
    """Return whether a saved game has a play's scores, and any date and winners that it gives.

    `play` is the play as its log has it, and `played` is the same play after judging.
    """
    saved = scoreline_of(game if played.date else game._replace(day=None, date=""))
    has_its_winners = not play.winners or winners_of(game) == winners_of(played)
    return saved == scoreline_of(played) and has_its_winners


def hash_of(game: GameFile) -> str:
    """Return a hash of what a log can say about a game: date, edition, scores and winners.

    A kingdom has no points in the hash, so a grid in place of a score by hand changes it.
    """
    seats = sorted((each.name, str(each.points_by_hand), each.head_start) for each in game.players)
    winners = sorted(map(fold_case, game.winners))
    facts = game.date, game.options.rules().game.family, seats, winners, game.is_finished
    return blake2s(repr(facts).encode(), digest_size=8).hexdigest()


def as_corrected(now: GameFile, logged: GameFile) -> GameFile:
    """Return the saved game `now` with the date, players and result of its `logged` play.

    Whatever a log does not say, such as colours and the title, stays.
    """
    is_the_same_game = now.options.rules().game.family == logged.options.rules().game.family
    seated = {each.key: each for each in now.players}
    players = []
    for player in logged.players:
        before = seated.get(player.key)
        if is_the_same_game and before and before.points_by_hand == player.points_by_hand:
            kept = replace(before, name=player.name)  # with its sum, and whatever else it has
        else:
            kept = Household(now.players).as_remembered(player)
        players.append(replace(kept, head_start=player.head_start))
    notes = _joined_notes(now.text.notes, logged.text.notes)
    return now._replace(
        players=tuple(players),
        options=now.options if is_the_same_game else logged.options,
        date=logged.date,
        winners=logged.winners,
        text=now.text._replace(notes=notes),
    )


def _joined_notes(saved: str, logged: str) -> str:
    """Return the notes of a game and of its play, each once."""
    if saved in logged:
        return logged
    return saved if logged in saved else f"{saved}\n{logged}"
