"""The file of a game that is being entered."""

import os
from contextlib import suppress
from datetime import date
from pathlib import Path

from kdscore.formats import limits
from kdscore.formats.contents import FreeText, GameFile
from kdscore.formats.files import is_game_file, read_files
from kdscore.formats.inputs import open_input
from kdscore.formats.rule_options import NO_OPTIONS, RuleOptions
from kdscore.formats.source import STDIN, Source
from kdscore.formats.yaml.writer import write_game_file
from kdscore.games.current import current_game, time_to_begin
from kdscore.games.folder import NewGameFiles, games_folder, games_in, is_in_the_folder, one_writer
from kdscore.games.household_file import note_the_seats
from kdscore.games.summary import summary_of
from kdscore.language import tr
from kdscore.model.errors import InputError, SourceLocation
from kdscore.storage import (
    mode_of,
    real_path,
    save_file,
    unused_name,
    writable_path,
    writing,
)


class SavedGame:
    """A game's file, with its `contents` as they were last read or saved."""

    def __init__(self, file: str | None, added: RuleOptions = NO_OPTIONS) -> None:
        """Read the file, if it exists. One that cannot be read raises `InputError`.

        Without a file, it is a new game of the games folder, whose file is named at its first save.
        """
        if file == STDIN:
            raise InputError("The game needs a file to be saved in. Give a name such as game.yaml.")
        self._needs_a_name = file is None
        self.file = str(games_folder()) if file is None else file
        self.contents = GameFile(date=str(date.today()) if file is None else "")
        self._converts = False  # whether the file is no YAML, so that a save keeps the original
        self._on_disk: bytes | None = None  # the file when it was last read or saved
        if file is not None and writable_path(file).exists():
            self.read(added)

    @property
    def is_written(self) -> bool:
        """Return whether the file was there when it was last read or saved."""
        return self._on_disk is not None

    def is_at(self, file: str) -> bool:
        """Return whether this game has been written, and the path leads to its file."""
        return self.is_written and real_path(file) == real_path(self.file)

    @property
    def is_in_the_folder(self) -> bool:
        """Return whether the game is in the games folder, or will be once it is saved."""
        return self._needs_a_name or is_in_the_folder(self.file)

    def find_if_renamed(self) -> None:
        """If the file is gone, switch to the same game under another name, if there is one.

        It looks in the file's own folder, and in the games folder.
        """
        if not self.is_deleted():
            return
        for file in *games_in(Path(self.file).parent), *games_in(games_folder()):
            if self._is_this_game(file):
                self.file = file
                return

    def _is_this_game(self, file: str) -> bool:
        """Return whether a file has this game's id or, for a game without an id, its very bytes."""
        if self.contents.identity.id:
            return summary_of(file).id == self.contents.identity.id
        with suppress(OSError):
            has_its_size = Path(file).stat().st_size == len(self._on_disk or b"")
            return has_its_size and Path(file).read_bytes() == self._on_disk
        return False

    def is_deleted(self) -> bool:
        """Return whether the file was there and is gone.

        It raises `SaveError` if the file's folder cannot be reached.
        """
        return self.is_written and self._bytes() is None

    def has_changed(self) -> bool:
        """Return whether something else has written the file since it was last read or saved.

        It raises `SaveError` if the file's folder cannot be reached.
        """
        return self._bytes() not in (None, self._on_disk)

    def read(self, added: RuleOptions = NO_OPTIONS, *, wanted_id: str | None = None) -> bool:
        """Read the file into `contents`, and return True.

        If `wanted_id` is given and the file has another id, it returns False and keeps the old
        contents.
        """
        data = self._bytes()
        source = open_input(self.file)
        if not isinstance(source, Source):
            message = "A game cannot be saved in a photo. Give a name such as game.yaml."
            raise InputError(message, SourceLocation(self.file))
        lines = [line.strip() for line in source.text.split("\n") if line.strip()]
        if all(line.startswith("#") for line in lines):
            contents = GameFile(text=FreeText(comments=source.comments()))
            converts = False
        else:
            (contents,) = read_files([source], added)
            converts = not is_game_file(source) or lines[0].startswith(("{", "["))
        if contents.draft is not None:
            message = (
                "This is a move-by-move record, which 'enter' cannot change. Use another file."
            )
            raise InputError(message, contents.places["draft"])
        if wanted_id not in (None, contents.identity.id):
            return False
        self.contents = contents
        self._converts = converts
        self._on_disk = data
        return True

    def save(self, contents: GameFile) -> str:
        """Write the game, and return a notice for the user if a second file was made, or else "".

        In the games folder, it also stores when the game was begun, and updates the household.
        """
        with one_writer():
            self.find_if_renamed()
            contents = contents.with_begun_at(self.contents.identity.begun_at)
            if self.is_in_the_folder:
                if not contents.identity.begun_at and not self.contents.players:
                    contents = contents.with_begun_at(time_to_begin())
                note_the_seats(self.contents, contents, self._is_an_earlier_game)
            return self._save(contents)

    def _is_an_earlier_game(self) -> bool:
        """Return whether this is a finished game other than the games folder's current one."""
        if not self.contents.is_finished:
            return False
        # An imported game is never current, and listing the folder for each would be slow.
        if self.contents.identity.is_imported:
            return True
        current = current_game()
        return bool(current and not self.is_at(current.file))

    def _save(self, contents: GameFile) -> str:
        """Write the game without destroying anything, and return any notice for the user.

        If something else has changed the file, the game goes to a second file. A file that is no
        YAML is first copied to NAME.original.
        """
        file = self.file
        path = Path(file)
        mode = None if self._needs_a_name else mode_of(file)  # a second file is as private
        notice = ""
        if self._needs_a_name:
            file = NewGameFiles().name_for(contents)
        elif self.has_changed():
            file = unused_name(path.with_suffix(".yaml"))
            notice = tr(
                "{file} was changed by something else, and is kept. This game is in {other}.",
                file=path,
                other=file,
            )
        elif self._converts and self._on_disk:
            original = unused_name(path.with_stem(f"{path.stem}.original"))
            save_file(original, self._on_disk, mode)
            self._converts = False
            notice = tr(
                "{file} is now a YAML game file. The original is kept as {other}.",
                file=path,
                other=original,
            )
        data = write_game_file(contents).encode()
        save_file(file, data, mode)
        self.file = file
        self.contents = contents
        self._on_disk = data
        self._needs_a_name = False
        self._converts = False
        return notice

    def _bytes(self) -> bytes | None:
        """Read the file's bytes, or return None if there is no such file.

        It raises `SaveError` if the file's folder cannot be reached.
        """
        if self._needs_a_name:
            return None
        with writing(self.file):
            try:
                with Path(self.file).open("rb") as stream:
                    return stream.read(limits.FILE_BYTES + 1)
            except FileNotFoundError:
                if Path(os.path.realpath(self.file)).parent.is_dir():
                    return None
                raise OSError(tr("its folder does not exist")) from None


def file_for_a_new_game() -> SavedGame:
    """Return the file in which to begin a game. Nothing is written until that game is saved.

    If the current game is still empty, its file is used again without its seats and rules, so that
    empty files do not pile up.
    """
    with suppress(InputError):
        current = current_game()
        saved = SavedGame(current.file if current else None)
        if saved.contents.is_empty and saved.contents.is_half_entered:
            blank = saved.contents._replace(players=(), options=NO_OPTIONS, entering=None)
            saved.contents = blank._replace(date=str(date.today()))
            return saved
    return SavedGame(None)
