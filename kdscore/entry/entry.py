"""The one model of a game that is being entered. It knows no keys, lines or taps."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from datetime import date
from secrets import token_hex

from kdscore.api import judge
from kdscore.editions.game import Game
from kdscore.editions.kingdomino import MIGHTY_DUEL
from kdscore.editions.rules import Rules
from kdscore.entry import grid_edits, progress, seating, ties
from kdscore.entry.checks import check_change
from kdscore.entry.frame import without_spare_margins
from kdscore.entry.grid_edits import Move
from kdscore.entry.history import History, Scope, UndoStep, next_step
from kdscore.entry.photos import Album, Improvement, Photographed, improved
from kdscore.formats import limits
from kdscore.formats.contents import NO_OPTIONS, FreeText, GameFile, RuleOptions, Secrecy
from kdscore.formats.grid.players import checked_name, hand_scored
from kdscore.formats.retakes import retake_advice
from kdscore.games.household import Household, without_shared_colours
from kdscore.language import tr
from kdscore.messages.results import with_words
from kdscore.messages.terms import colour_of, listed
from kdscore.model.errors import NOWHERE, InputError, SaveError, unknown
from kdscore.model.geometry import Cell
from kdscore.model.kingdom import NO_KINGDOM, Changes, Kingdom, Row
from kdscore.model.player import Player
from kdscore.model.reading import KingdomReading
from kdscore.model.text import fold_case, quoted
from kdscore.referee.judge import referee
from kdscore.referee.result import GameResult, Standing, Verdict
from kdscore.referee.scoring import score_players

Save = Callable[[GameFile], str]
"""Writes a game, and returns anything that the user must be told about that."""


class EmptySeatError(InputError):
    def __init__(self, names: Sequence[str]) -> None:
        super().__init__(tr("There is no kingdom yet for {players}.", players=listed(names)))
        self.names = names


class ShortRowError(InputError):
    """The question in `short_row.py` must be answered first."""

    def __init__(self, name: str) -> None:
        super().__init__(tr("{player}'s kingdom has a short row.", player=name))
        self.name = name


class Entry:
    """Each operation names its player, is one step to undo, and is saved.

    entry.add_player("Blue")
    entry.set_squares("Blue", {(1, 1): CASTLE})
    entry.mark_done("Blue")
    entry.undo()

    All of the game is in `contents`, which is what its file holds.
    """

    contents: GameFile

    def __init__(self, contents: GameFile, save: Save, added: RuleOptions = NO_OPTIONS) -> None:
        """Go on where the entering of a file stopped, with the rules that the options add."""
        self.notices: list[str] = []
        self.save_error: SaveError | None = None
        self.album = Album()
        self.dates_itself = False  # whether its first kingdom gives it the day's date
        self.author = ""  # who makes the next step, and so whose steps undo takes back
        self.household = Household()  # whose colours and head starts new seats get
        self._save = save
        self._result: GameResult | None = None
        self._reviewed: GameResult | None = None
        self._id = token_hex(8)  # for a file that has none
        self.start_from(contents)
        self.contents = self.contents._replace(options=self.options.plus(added))

    def start_from(self, contents: GameFile) -> None:
        """Take what a file holds. That alone is no reason to write it."""
        self._id = contents.identity.id or self._id
        self._file_has_an_id = bool(contents.identity.id)
        self._history = History()
        opened = _as_opened(contents).with_id(self._id)
        self.contents = self._history.with_seats(opened)
        self._saved: GameFile | None = self.contents

    def as_a_draft(self) -> "Entry":
        """Return a copy whose changes are saved nowhere."""
        draft = copy(self)
        draft._save = lambda _: ""
        draft._history = self._history.copy()
        draft.save_error = None
        draft.dates_itself = False
        return draft

    def take_over(self, draft: "Entry") -> None:
        """Become a draft of this game, with its steps and photos, and save."""
        self.contents = draft.contents.with_id(self._id)
        self.album = draft.album
        self._history = draft._history
        self._reviewed = draft._reviewed
        self.save()

    @property
    def players(self) -> tuple[Player, ...]:
        return self.contents.players

    @property
    def options(self) -> RuleOptions:
        return self.contents.options

    @property
    def finished(self) -> bool:
        return self.contents.is_finished

    @property
    def size(self) -> int:
        return self.contents.frame_size

    @property
    def steps(self) -> int:
        """How many operations can be undone."""
        return len(self._history.done)

    def step_to_undo(self, scope: Scope = None) -> UndoStep | None:
        """Return the author's last step in the game, or in one part of it."""
        return self._next_step(self._history.done, scope)

    def step_to_redo(self, scope: Scope = None) -> UndoStep | None:
        return self._next_step(self._history.undone, scope)

    def _next_step(self, steps: list[UndoStep], scope: Scope) -> UndoStep | None:
        step = next_step(steps, scope, self.contents, self.author)
        if (
            step
            and self.finished
            and step.before.secrecy.counts_first != step.after.secrecy.counts_first
        ):
            return None
        return step

    @property
    def last_changed(self) -> list[str]:
        """The players whom undo would change."""
        step = self.step_to_undo()
        return [each.name for each in self.players if step and step.changes(each)]

    @property
    def rules(self) -> Rules:
        return self.contents.rules

    @property
    def playing(self) -> tuple[Player, ...]:
        """Those who count in the result so far."""
        return tuple(each for each in self.players if self.finished or not each.is_waiting)

    def find(self, name: str) -> Player | None:
        """The player of this name, in any case."""
        return next((each for each in self.players if each.key == fold_case(name)), None)

    def find_even_if_renamed(self, name: str) -> Player | None:
        """The player whom a screen showed under this name."""
        return self.find(name) or self._history.once_called(name, self.contents)

    def player(self, name: str) -> Player:
        player = self.find(name)
        if not player:
            raise unknown(name, [each.name for each in self.players] or ["a name"], "player")
        return player

    def board(self, name: str | None) -> list[Row]:
        """A player's rows as they are shown, which are never smaller than the frame."""
        kingdom = self.player(name).kingdom if name else NO_KINGDOM
        size = self.size
        return grid_edits.at_least(kingdom.rows, size, size)

    def game(self) -> Game:
        """The game of its file, without the seats that are still empty."""
        contents = self.contents if self._file_has_an_id else self.contents.with_id("")
        return replace(contents.game(), players=tuple(p.as_a_contestant() for p in self.playing))

    def result(self) -> GameResult:
        """The result at once. It has the likely slips only after `review`."""
        game = self.game()
        if self._reviewed and self._reviewed.game == game:
            return self._reviewed
        if not self._result or self._result.game != game:
            self._result = with_words(referee(game))
        return self._result

    def standing_of(self, player: Player) -> Standing | None:
        """With the result's score. The referee is asked only if it may take a misplay off."""
        if player not in self.playing:
            return None
        index = self.playing.index(player)
        if self.contents.may_lose_squares:
            return self.result().players[index]
        scores = score_players(self.playing, self.rules)
        return Standing(player, 0, scores[index], Verdict(()))

    @property
    def needs_review(self) -> bool:
        if not self.playing:
            return False
        result = self.result()
        return bool(result.open_problems) and result is not self._reviewed

    def review(self) -> None:
        """Search for the slips behind the problems. It can take a second, on any thread."""
        if self.needs_review:
            self._reviewed = judge(self.game())

    # The players

    def free_name(self, name: str, own: str = "") -> str:
        """The name, if it is a good one that no player but `own` has."""
        name = checked_name(name, NOWHERE)
        taken = self.find(name)
        if taken and taken.name != own:
            raise InputError(
                tr("There is already a player {text}. Choose another name.", text=quoted(name))
            )
        return name

    def add_player(self, name: str, *, with_a_colour: bool = False) -> None:
        seat = seating.empty_seat(self.free_name(name))
        contents = self._with_players(self.contents, [seat])
        if with_a_colour:
            contents = self._with_colours(contents)
        self._change(contents)

    def put_players(
        self,
        new: Iterable[Player],
        rules: RuleOptions = NO_OPTIONS,
        improvements: Sequence[Improvement] = (),
    ) -> None:
        """Each takes the place of the player of its name, or else is added. So are their rules."""
        contents = self._with_players(_improved(self.contents, improvements), new)
        options = rules._replace(legend={}).plus(contents.options)
        self._change(contents._replace(options=options))

    def fill_from(self, file: GameFile, empty: GameFile) -> None:
        """Become the `empty` game that this once was, with all that a file says added to it."""
        text = FreeText(
            title=f"{empty.text.title} {file.text.title}".strip(),
            notes=f"{empty.text.notes}\n{file.text.notes}".strip(),
            comments=(*empty.text.comments, *file.text.comments),
            unread=(*empty.text.unread, *file.text.unread),
        )
        contents = empty._replace(
            options=file.options.plus(empty.options),
            date=file.date or self.contents.date,
            winners=file.winners or empty.winners,
            text=text,
        )
        self.dates_itself = self.dates_itself and not file.date
        self._change(self._with_players(contents, file.players))

    def _with_players(self, contents: GameFile, new: Iterable[Player]) -> GameFile:
        seats = {player.key: player for player in contents.players}
        for player in new:
            self.check_retake(player, player.name)
            seated = seats.get(player.key)
            household = Household([seated]) if seated else self.household
            name = seated.name if seated else player.name
            player = household.as_remembered(player)
            colour = player.preferences.colour or (seated.preferences.colour if seated else "")
            player = replace(player.with_colour(colour), name=name, named=True)
            seats[player.key] = replace(player, seat=seated.seat if seated else 0)
        players = tuple(seats.values())
        if len(players) == len(contents.players):
            return contents._replace(players=players)
        contents = contents._replace(players=without_shared_colours(players))
        return seating.for_so_many(contents, len(players))

    def _with_colours(self, contents: GameFile) -> GameFile:
        return contents._replace(players=self.household.with_colours(contents.players))

    def absent(self) -> list[Player]:
        """Those of the household who have no seat, the most recent first."""
        return [each for each in self.household.members() if not self.find(each.name)]

    def play_again(self, last: GameFile) -> None:
        """Seat the last game's players, with its legend."""
        names = [each.name for each in last.players]
        self._change(seating.with_seats(self.contents, names, last, self.household))

    def remove(self, *names: str) -> None:
        gone = [self.player(name) for name in names]
        self._set_players(each for each in self.players if each not in gone)

    def remove_empty_seats(self) -> None:
        if self.contents.unclaimed:  # those may be the kingdoms of these seats
            raise InputError(tr("First say whose the other kingdoms are."))
        self._set_players(each for each in self.players if not each.is_waiting)

    def rename(self, name: str, new: str) -> None:
        player = self.player(name)
        new = self.free_name(new, player.name)
        renamed = seating.renamed(player, new, self.contents, self.household)
        is_a_spelling = self.finished and not self.household.find(new)
        if self.contents.identity.is_imported or is_a_spelling:  # a log's points are final
            renamed = replace(renamed, head_start=player.head_start)
        if renamed.preferences.colour in [
            colour_of(each) for each in self.players if each is not player
        ]:
            renamed = renamed.with_colour(colour_of(player))
        players = tuple(renamed if each is player else each for each in self.players)
        winners = (new if self.find(n) is player else n for n in self.contents.winners)
        contents = self.contents._replace(players=players, winners=tuple(winners))
        if without_shared_colours(players) != players:  # the new name is another's colour
            contents = self._with_colours(contents)
        self._change(contents)

    def swap_kingdoms(self, name: str, other: str) -> None:
        one = self.player(name)
        two = self.player(other)
        swapped = {one.key: two.in_the_seat_of(one), two.key: one.in_the_seat_of(two)}
        contents = self.contents._replace(
            players=tuple(swapped.get(p.key, p) for p in self.players)
        )
        if contents.winners and ties.leaders(self.contents).keys() & {one.seat, two.seat}:
            contents = contents._replace(winners=())  # equal scores by hand show no change
        self._change(contents)

    def set_score(self, name: str, points: str) -> None:
        """A score counted by hand, for a new player or in place of a kingdom."""
        scored = hand_scored(name, points, NOWHERE)
        if seated := self.find(name):
            scored = replace(scored, counts=seated.counts, claims=seated.claims)
        self.put_players([scored])

    def set_counts(self, name: str, counts: Mapping[str, int], claims: Iterable[str] = ()) -> None:
        player = self.player(name)
        self._put(replace(player, counts=counts, claims=player.claims.union(claims)))

    def set_head_start(self, name: str, points: int) -> None:
        player = self.player(name)
        if points != player.head_start:
            self._put(replace(player, head_start=points))

    def set_colour(self, name: str, colour: str) -> None:
        """Whoever has that colour gets this player's in exchange."""
        player = self.player(name)
        changed = {
            each.key: player.preferences.colour
            for each in self.players
            if each.preferences.colour == colour
        }
        changed[player.key] = colour
        self._set_players(
            p.with_colour(changed.get(p.key, p.preferences.colour)) for p in self.players
        )

    def set_counting(self, levels: Mapping[str, str]) -> None:
        """Say who counts and who multiplies, by name."""
        players = tuple(
            p.with_counting_level(levels.get(p.name, p.preferences.counting)) for p in self.players
        )
        if players != self.players:
            self._set_players(players)

    def give_award(self, award: str, name: str | None) -> None:
        """Say who holds an award, or that nobody does."""
        players = []
        for player in self.players:
            claims = player.claims - {award}
            if player.name == name:
                claims |= {award}
            players.append(replace(player, claims=claims))
        self._set_players(players)

    # Photos

    def beside_a_photo_of(self, name: str) -> list[Player]:
        """The kingdoms with which a new photo shares the box. The name may be nobody's."""
        others = [each for each in self.players if each.key != fold_case(name)]
        return [*others, *self.contents.unclaimed]

    def check_retake(self, new: Player, name: str) -> None:
        """A photo that cannot be used never replaces a kingdom or a score."""
        doubt = new.hopeless_doubt
        seated = self.find(name)
        if doubt and seated and not seated.has_a_free_seat:
            kept = tr("What {player} had is kept.", player=seated.name)
            raise InputError(f"{retake_advice(doubt.reason, seated.name)} {kept}")

    def add_photo(self, read: Photographed, name: str = "", *, may_replace: bool = True) -> None:
        """Take in what `album` has read. A kingdom that is not plainly the player's waits."""
        read.check()
        kingdoms = read.all_kingdoms
        contents = _improved(self.contents, read.improvements)
        player = self.find(name) if len(kingdoms) == 1 else None
        if player:
            self.check_retake(kingdoms[0], player.name)
        if player and (may_replace or player.has_a_free_seat):
            seated = replace(kingdoms[0], name=player.name)
            others = tuple(each for each in contents.unclaimed if each.kingdom != seated.kingdom)
            contents = contents._replace(unclaimed=others)
            self._change(self._with_players(contents, [seated]))
            return
        if len(contents.unclaimed) + len(kingdoms) > limits.UNCLAIMED:
            raise InputError(tr("First say whose the other kingdoms are."))
        if name and len(kingdoms) == 1:
            kingdoms = [replace(kingdoms[0], name=player.name if player else name, named=True)]
        contents = contents._replace(unclaimed=(*contents.unclaimed, *kingdoms))
        self._change(contents, day=min(read.days, default=None))

    def claim(self, name: str | None) -> None:
        """Give the first waiting kingdom to a player or a new name. With None, it is left out."""
        kingdom, *unclaimed = self.contents.unclaimed
        contents = self.contents._replace(unclaimed=tuple(unclaimed))
        if name is not None:
            name = checked_name(name, NOWHERE)
            if not self.find(name):
                contents = seating.with_an_unused_colour_renamed(contents, name, self.household)
            contents = self._with_players(contents, [replace(kingdom, name=name)])
            contents = self._with_colours(contents)
        self._change(contents)

    # A kingdom

    def set_squares(self, name: str, changes: Changes) -> None:
        """Put squares or holes on the board."""
        player = self.player(name)
        painted = self._with_squares(player, changes)
        self._put(replace(painted, progress=progress.after_squares(player, changes)))

    def erase(self, name: str, cell: Cell) -> None:
        player = self.player(name)
        erased = self._with_squares(player, {cell: None})
        reached = progress.after_erasing(player, cell)
        erased = replace(erased, progress=reached)
        if reached:  # a row that was begun by mistake goes again
            rows = erased.kingdom.rows[: max(progress.last_row(erased), reached.ended_rows, 1)]
            erased = replace(erased, kingdom=Kingdom(rows))
        self._put(erased)

    def _with_squares(self, player: Player, changes: Changes) -> Player:
        height = max(row for row, _ in changes)
        width = max(column for _, column in changes)
        rows = grid_edits.at_least(player.kingdom.rows, height, max(width, self.size))
        kingdom = _kingdom(rows).changed(changes)
        return _edited(player, player.corrected(kingdom, changes))

    def end_row(self, name: str) -> None:
        """A short row is filled with holes, and a long one widens the board."""
        player = self.player(name)
        if player.progress and (ended := progress.with_the_row_ended(player)) != player:
            self._put(ended)

    def widen(self, name: str) -> None:
        """Say that the rows, which wrapped at the frame, are longer than that."""
        if wider := progress.widened(self.player(name)):
            self._put(wider)

    def accept_the_rows(self, name: str) -> None:
        """Say that whatever was not entered is holes."""
        player = self.player(name)
        if player.progress:
            self._put(replace(player, progress=None))

    def mark_done(self, name: str) -> None:
        """Say that a half-entered kingdom is all there."""
        player = self.player(name)
        if player.is_in_progress:
            self._put(self._done(player))

    def _done(self, player: Player) -> Player:
        if progress.row_to_ask_about(player, self.rules):
            raise ShortRowError(player.name)
        return replace(player, unfinished=False, progress=None)

    def take_guess(self, name: str, changes: Changes) -> None:
        """Put squares on the board that kdscore suggested. The result will list them."""
        guessed = self.player(name).with_a_guess(changes)
        self._put(replace(guessed, progress=None))  # a guess is of a whole kingdom

    def take_back_guess(self, name: str, index: int) -> None:
        self._put(replace(self.player(name).without_a_guess(index), progress=None))

    def set_row(self, name: str, number: int, row: Row) -> None:
        """Retype a row, or add the next. Rows that are then too short get holes at the end."""
        player = self.player(name)
        rows = [*player.kingdom.rows[: number - 1], row, *player.kingdom.rows[number:]]
        kingdom = _kingdom(grid_edits.at_least(rows, 1, 1))
        cells = [(number, column) for column in range(1, len(kingdom.rows[0]) + 1)]
        self._put(replace(_edited(player, player.corrected(kingdom, cells)), progress=None))

    def set_rows(self, name: str, rows: Sequence[Row]) -> None:
        """Replace the whole board."""
        self._put(_with_rows(self.player(name), rows))

    def moves(self, name: str, here: Cell, last: Cell) -> dict[str, Move]:
        """What `move_squares` can do, with the cursor `here` and the `last` square painted."""
        row, _ = here
        has_room = progress.was_ended_early(self.player(name), row)
        return grid_edits.moves(self.board(name), here, last, self.size, within_the_row=has_room)

    def move_squares(self, name: str, move: Move) -> None:
        """A doubt would not move with its square."""
        player = self.player(name)
        if any(doubt.reason != "edge" for doubt in player.reading.doubts):
            raise InputError(tr("Settle the photo's doubts first."))
        moved = _with_rows(player, move.rows)
        self._put(replace(moved, progress=progress.after_a_move(player, move)))

    def confirm(self, name: str, cells: tuple[Cell, ...]) -> None:
        """Say that the squares of a doubt, or all those of a hopeless photo, are as shown."""
        player = self.player(name)
        left = tuple(doubt for doubt in player.reading.doubts if doubt.cells != cells)
        if player.hopeless_doubt:
            left = ()
        self._put(replace(player.with_doubts(left), unfinished=player.is_in_progress))

    # The game as a whole

    def set_options(self, options: RuleOptions) -> None:
        """Change the rules, unless that would leave something entered without a meaning."""
        rules = options.rules()
        if options.frame == self.options.frame and rules.frame_sizes != self.rules.frame_sizes:
            options = options._replace(frame=None)
        contents = self.contents
        if MIGHTY_DUEL.name not in options.variants:
            contents = contents._replace(duel_is_inherited=False)
        players = tuple(_under(rules, each) for each in self.players)
        self._change(contents._replace(options=options, players=players))

    def take_off(self, cells: Mapping[str, tuple[Cell, ...]]) -> None:
        """Say which squares of each of these players were misplaced. With none, they lie again."""
        players = (replace(p, taken_off=cells.get(p.name, p.taken_off)) for p in self.players)
        self._set_players(players)

    def name_winners(self, names: Iterable[str]) -> None:
        """Say who won or shares a tie that involves a score counted by hand."""
        self._change(self.contents._replace(winners=tuple(names)))

    def set_counting_first(self, is_on: bool) -> None:
        self._change(self.contents._replace(secrecy=Secrecy(is_on, is_on)))

    def note_who_counted(self, name: str) -> None:
        """While the result is hidden. This is no step to undo."""
        key = self.player(name).key
        if self.contents.secrecy.is_hidden and key not in self.contents.secrecy.counted:
            self.contents = self.contents._replace(
                secrecy=self.contents.secrecy._replace(
                    counted=(*self.contents.secrecy.counted, key)
                )
            )
            self.save()

    def show_the_result(self) -> None:
        """This is no step to undo."""
        if self.contents.secrecy.is_hidden:
            self.contents = self.contents._replace(
                secrecy=Secrecy(self.contents.secrecy.counts_first)
            )
            self.save()

    def set_date(self, day: str) -> None:
        self.dates_itself = False
        self._change(self.contents._replace(date=day))

    def add_text(self, text: str) -> None:
        """Free text is the title before the first player, and a comment afterwards."""
        old = self.contents
        if self.players:
            self._change(old._replace(text=old.text._replace(unread=(*old.text.unread, text))))
        else:
            self._change(
                old._replace(text=old.text._replace(title=f"{old.text.title} {text}".strip()))
            )

    def go_on_with(self, name: str) -> None:
        """Note whose kingdom is being entered, or "" for the next name. This is no step to undo."""
        self.contents = self.contents._replace(entering=name)
        self.save()

    def finish(self) -> None:
        """Note that everyone is there, and every kingdom done. This is no step to undo."""
        if not self.players:
            raise InputError(tr("No kingdom was entered."))
        if empty := [each.name for each in self.players if each.is_waiting]:
            raise EmptySeatError(empty)
        players = tuple(map(self._done, self.players))
        self.contents = self.contents._replace(players=players, entering=None)
        self.save()

    def undo(self, scope: Scope = None) -> UndoStep:
        step = self.step_to_undo(scope)
        if not step:
            raise InputError(tr("There is nothing to undo."))
        self._become(step.undone(self.contents))
        self._history.done.remove(step)
        self._history.undone.append(step)
        return step

    def redo(self, scope: Scope = None) -> UndoStep:
        step = self.step_to_redo(scope)
        if not step:
            raise InputError(tr("There is nothing to redo."))
        self._become(step.redone(self.contents))
        self._history.undone.remove(step)
        self._history.done.append(step)
        return step

    def note_the_cursor(self, before: str, after: str) -> None:
        """For the last step, so that undo and redo can put it back."""
        self._history.done[-1].cursors = before, after

    def save(self) -> None:
        """Write the game if it has changed. No file is made for one that never had a player."""
        try:
            if self.contents != self._saved and self._needs_a_file():
                notice = self._save(self.contents)
                if notice:
                    self.notices.append(notice)
                self._saved = self.contents
                self._file_has_an_id = True
            self.save_error = None
        except SaveError as error:  # the game stays here, and the next save tries again
            self.save_error = error

    def _needs_a_file(self) -> bool:
        if self._saved is None:
            return True
        return any(state.players or state.unclaimed for state in (self.contents, self._saved))

    def save_again(self) -> None:
        """Write the game even if it has not changed, because its file is in doubt."""
        self._saved = None
        self.save()

    def check_saved(self) -> None:
        """Raise the error of the last save, if it failed."""
        if self.save_error:
            raise self.save_error

    def _put(self, player: Player) -> None:
        players = tuple(player if each.key == player.key else each for each in self.players)
        self._change(self.contents._replace(players=players), player.seat)

    def _set_players(self, players: Iterable[Player]) -> None:
        self._change(self.contents._replace(players=tuple(players)))

    def _change(self, contents: GameFile, seat: int = 0, day: date | None = None) -> None:
        """Make one step. An empty game takes the `day` of the photos that the step adds."""
        before = self.contents
        size = contents.frame_size
        if size < self.size:
            players = tuple(without_spare_margins(each, size) for each in contents.players)
            contents = contents._replace(players=players)
        if day and before.is_empty:
            contents = contents._replace(date=str(day))
        elif self.dates_itself and before.is_empty and not contents.is_empty:
            contents = contents._replace(date=str(date.today()))
            before = before._replace(date=contents.date)  # undo leaves the date to later kingdoms
        self._become(contents)
        self._history.add(UndoStep(before, self.contents, seat, self.author))

    def _become(self, contents: GameFile) -> None:
        keys = [each.key for each in contents.players]
        if contents.entering and fold_case(contents.entering) not in keys:
            contents = contents._replace(entering="")
        check_change(self.contents, contents)
        contents = self._history.with_seats(contents, self.contents)
        if ties.ends_the_named_tie(self.contents, contents):
            contents = contents._replace(winners=())
        self.contents = contents
        self.save()


def _as_opened(contents: GameFile) -> GameFile:
    """A file's contents, with what formats 1 to 3 leave unsaid."""
    players = list(contents.players)
    entering = contents.entering
    if not players and entering is None:
        entering = ""
    if entering and fold_case(entering) not in [each.key for each in players]:
        players.append(seating.empty_seat(checked_name(entering, NOWHERE)))
    for index, player in enumerate(players):
        if player.kingdom == NO_KINGDOM:  # a file has one hole in place of a kingdom to come
            player = replace(player, kingdom=NO_KINGDOM)
        if entering is not None and not contents.identity.id:
            was_being_typed = player.key == fold_case(entering) and player.points_by_hand is None
            if was_being_typed or player.is_waiting or player.hopeless_doubt:
                player = replace(player, unfinished=True)
        players[index] = player
    return contents._replace(players=tuple(players), entering=entering)


def _edited(before: Player, after: Player) -> Player:
    """A kingdom is unfinished from its first square until it is marked done."""
    is_new = not before.kingdom.squares or not after.kingdom.squares
    return replace(after, unfinished=before.unfinished or is_new)


def _with_rows(player: Player, rows: Sequence[Row]) -> Player:
    kingdom = _kingdom(rows) if rows else NO_KINGDOM
    new = Player(player.name, kingdom, counts=player.counts)
    new = replace(new, claims=player.claims, reading=KingdomReading(player.reading.is_of_a_photo))
    return _edited(player, new.in_the_seat_of(player))


def _improved(contents: GameFile, improvements: Sequence[Improvement]) -> GameFile:
    players = tuple(improved(contents.players, improvements))
    unclaimed = tuple(improved(contents.unclaimed, improvements))
    return contents._replace(players=players, unclaimed=unclaimed)


def _under(rules: Rules, player: Player) -> Player:
    """The player without the claims and the empty counts that these rules lack."""
    known = [count.name for count in rules.counts]
    counts = {name: n for name, n in player.counts.items() if n or name in known}
    claims = player.claims & {award.name for award in rules.awards}
    return replace(player, counts=counts, claims=claims)


def _kingdom(rows: Sequence[Row]) -> Kingdom:
    if max(len(rows), len(rows[0])) > limits.GRID_SIDE:
        raise InputError(limits.GRID_TOO_BIG)
    return Kingdom(rows)
