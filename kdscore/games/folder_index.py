"""The saved games of one folder, by name and by day, for an import to compare its plays with."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path, PurePath

from kdscore.formats.dates import possible_days
from kdscore.games.copies import with_copies_marked
from kdscore.games.folder import games_in, read_game_file
from kdscore.games.pairing import days_of, name_of, scoreline_of
from kdscore.games.played import saved_game
from kdscore.games.summary import summary_of
from kdscore.model.errors import InputError
from kdscore.model.season import PlayedGame

NO_CLEAR_DAY = ""


class FolderIndex:
    """A folder's games, together with those that an import plans to save.

    A game's name is its id, or else its file's name. A game is read and judged only when it is
    asked for, so that importing one new row is quick.
    """

    def __init__(self, folder: Path) -> None:
        self._summaries = {file: summary_of(file) for file in games_in(folder)}
        self._games: dict[str, PlayedGame | None] = {}  # by file
        self._files_by_name: dict[str, list[str]] = {}
        self._files_by_day: dict[str, list[str]] = {}
        self._planned: dict[str, PlayedGame] = {}  # by name
        self._planned_by_day: dict[str, set[str]] = {}
        for file, summary in self._summaries.items():
            contents = None if summary.day else read_game_file(summary)
            name = (contents.identity.id if contents else summary.id) or PurePath(file).name
            self._files_by_name.setdefault(name, []).append(file)
            for day in _days_of(contents.date if contents else str(summary.day or "")):
                self._files_by_day.setdefault(day, []).append(file)

    def has_the_id(self, game_id: str) -> bool:
        """Return whether a saved or planned game has this id, which must be of kdscore's kind."""
        return game_id in self._files_by_name or game_id in self._planned

    def has(self, name: str) -> bool:
        """Return whether a game of this name is planned or saved, even if its file is damaged."""
        return name in self._planned or bool(self.files_of(name))

    def files_of(self, name: str) -> list[str]:
        """Return the files of the game with this name. Copies of a file share its id."""
        return self._files_by_name.get(name) or self._files_by_other_ids.get(name, [])

    def named(self, name: str) -> PlayedGame | None:
        """Return the planned or saved game of this name, or None if it is gone or unreadable."""
        if name in self._planned:
            return self._planned[name]
        return next(filter(None, map(self._read, self.files_of(name))), None)

    def on(self, days: Collection[str]) -> list[PlayedGame]:
        """Return the finished games that may have been played on these days, with copies marked."""
        in_order = sorted(days)
        files = dict.fromkeys(file for day in in_order for file in self._files_by_day.get(day, ()))
        saved = (game for game in map(self._read, files) if game and game.is_finished)
        unchanged = [game for game in saved if name_of(game) not in self._planned]
        names = {name for day in in_order for name in self._planned_by_day.get(day, ())}
        return [*with_copies_marked(unchanged), *(self._planned[name] for name in sorted(names))]

    def plan(self, game: PlayedGame) -> None:
        """Note a game as it will be saved, so that the next log is compared with that."""
        self._planned[name_of(game)] = game
        for day in _days_of(scoreline_of(game).day):
            self._planned_by_day.setdefault(day, set()).add(name_of(game))

    def tables(self) -> Iterator[list[str]]:
        """Yield the names of each group of players who have a saved or planned game together."""
        replaced = {file for name in self._planned for file in self._files_by_name.get(name, ())}
        staying = (summary for file, summary in self._summaries.items() if file not in replaced)
        for summary in {each.seats or each.file: each for each in staying}.values():
            if contents := read_game_file(summary):
                yield [player.name for player in contents.players]
        for game in self._planned.values():
            yield [each.name for each in game.appearances]

    @cached_property
    def _files_by_other_ids(self) -> dict[str, list[str]]:
        """Return by id the files whose id a person chose, which a summary does not show."""
        others = (self._read(file) for file, summary in self._summaries.items() if not summary.id)
        return {game.id: [game.file] for game in others if game and game.id}

    def _read(self, file: str) -> PlayedGame | None:
        """Read and judge a file's game once, or return None if it is no readable game."""
        if file not in self._games:
            self._games[file] = None
            if contents := read_game_file(self._summaries[file]):
                with suppress(InputError):
                    self._games[file] = saved_game(file, contents)
        return self._games[file]


def _days_of(text: str) -> list[str]:
    """Return the days under which a game with this date is indexed.

    A date that is missing or unclear is under `NO_CLEAR_DAY` too.
    """
    is_clear = len(possible_days(text)) == 1
    return days_of(text) if is_clear else [*days_of(text), NO_CLEAR_DAY]
