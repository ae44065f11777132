"""The one model of a game that is being entered. It knows no keys, lines or taps."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from kdscore.api import judge
from kdscore.editions.game import Game
from kdscore.editions.rules import LARGE_FRAME, SMALL_FRAME, Rules
from kdscore.entry import grid_edits
from kdscore.formats import limits
from kdscore.formats.contents import GameFile, RuleOptions
from kdscore.formats.grid.players import check_players, checked_name, hand_scored
from kdscore.language import tr
from kdscore.messages.results import with_words
from kdscore.model.errors import NOWHERE, InputError, unknown
from kdscore.model.geometry import Cell
from kdscore.model.kingdom import NO_KINGDOM, Changes, Kingdom, Row
from kdscore.model.player import Player
from kdscore.model.text import fold_case, quoted
from kdscore.referee.judge import referee
from kdscore.referee.result import Result

Save = Callable[[GameFile], str]
"""Writes a game, and returns anything that the user must be told about that."""


class _State(NamedTuple):
    contents: GameFile
    size: int  # of the frame, which in some games depends on how many will play


class Entry:
    """Each operation names its player, is one step to undo, and is saved.

    entry.add_player("Blue")
    entry.set_squares("Blue", {(1, 1): CASTLE})
    entry.rename("Blue", "Pink")
    entry.undo()
    """

    def __init__(self, contents: GameFile, save: Save, added: RuleOptions) -> None:
        """Go on where the entering of a file stopped, with the rules that the options add."""
        if contents.entering and all(
            p.key != fold_case(contents.entering) for p in contents.players
        ):
            waiting = Player(checked_name(contents.entering, NOWHERE), NO_KINGDOM)
            contents = contents._replace(players=(*contents.players, waiting))
        # A file has one hole in place of a kingdom that is still to come.
        seats = (
            replace(p, kingdom=NO_KINGDOM) if p.kingdom == NO_KINGDOM else p
            for p in contents.players
        )
        contents = contents._replace(players=tuple(seats))
        if not contents.players:
            contents = contents._replace(entering="")
        self.contents = contents._replace(options=contents.options.plus(added))
        self.size = _frame_for(self.options, self.players, self.options.rules(self.players).size)
        self.notices: list[str] = []
        self.save_error: InputError | None = None
        self._save, self._saved = save, contents
        self._undo: list[_State] = []
        self._redo: list[_State] = []
        self._result: Result | None = None
        self._reviewed: Result | None = None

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
    def steps(self) -> int:
        """How many operations can be undone."""
        return len(self._undo)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    @property
    def last_changed(self) -> list[str]:
        """The players whom undo would change."""
        before = self._undo[-1].contents.players if self._undo else self.players
        return [each.name for each in self.players if each not in before]

    @property
    def rules(self) -> Rules:
        """Until every player is there, the chosen frame says how large the kingdoms are."""
        rules = self.options.rules(self.playing)
        return rules if self.finished else rules.for_frame(self.size)

    @property
    def playing(self) -> tuple[Player, ...]:
        """Those who count in the result so far."""
        return tuple(each for each in self.players if self.finished or not each.is_waiting)

    def find(self, name: str) -> Player | None:
        """The player of this name, in any case."""
        return next((each for each in self.players if each.key == fold_case(name)), None)

    def player(self, name: str) -> Player:
        if not (player := self.find(name)):
            raise unknown(name, [each.name for each in self.players] or ["a name"], "player")
        return player

    def board(self, name: str | None) -> list[Row]:
        """A player's rows as they are shown, which are never smaller than the frame."""
        kingdom = self.player(name).kingdom if name else NO_KINGDOM
        return grid_edits.at_least(kingdom.rows, self.size, self.size)

    def game(self) -> Game:
        said = self.contents
        return Game(self.playing, self.rules, title=said.title, date=said.date, winner=said.winner)

    def result(self) -> Result:
        """The result at once. It has the likely slips only after `review`."""
        game = self.game()
        if self._reviewed and self._reviewed.game == game:
            return self._reviewed
        if not self._result or self._result.game != game:
            self._result = with_words(referee(game))
        return self._result

    @property
    def needs_review(self) -> bool:
        return (
            bool(self.playing) and self.result().provisional and self.result() is not self._reviewed
        )

    def review(self) -> None:
        """Search for the slips behind the problems. It can take a second, on any thread."""
        if self.needs_review:
            self._reviewed = judge(self.game())

    # The players

    def free_name(self, name: str, own: str = "") -> str:
        """The name, if it is a good one that no player but `own` has."""
        name = checked_name(name, NOWHERE)
        if (taken := self.find(name)) and taken.name != own:
            raise InputError(
                tr("There is already a player {text}. Choose another name.", text=quoted(name))
            )
        return name

    def add_player(self, name: str) -> None:
        self.put_players([Player(self.free_name(name), NO_KINGDOM)])

    def put_players(self, new: Iterable[Player], rules: RuleOptions | None = None) -> None:
        """Each takes the place of the player of its name, or else is added. So are their rules."""
        seats = {player.key: player for player in self.players}
        for player in new:
            seats[player.key] = replace(player, name=seats.get(player.key, player).name, named=True)
        contents = self.contents._replace(players=tuple(seats.values()))
        if len(seats) > len(self.players):
            contents = contents._replace(entering=contents.entering or "")
        if rules:
            contents = contents._replace(options=rules._replace(legend={}).plus(self.options))
        _check_meanings(contents)
        self._change(contents, _frame_for(contents.options, contents.players, self.size))

    def play_again(self, last: GameFile) -> None:
        contents = with_the_players_of(last, self.contents)
        self._change(contents, _frame_for(contents.options, last.players))

    def remove(self, *names: str) -> None:
        gone = [self.player(name) for name in names]
        self._set_players(each for each in self.players if each not in gone)

    def rename(self, name: str, new: str) -> None:
        player = self.player(name)
        renamed = replace(player, name=self.free_name(new, player.name))
        players = tuple(renamed if each is player else each for each in self.players)
        winner = renamed.name if self.find(self.contents.winner) is player else self.contents.winner
        self._change(self.contents._replace(players=players, winner=winner))

    def swap_kingdoms(self, name: str, other: str) -> None:
        one, two = self.player(name), self.player(other)
        self.put_players([replace(one, name=two.name), replace(two, name=one.name)])

    def set_score(self, name: str, points: str) -> None:
        """A score counted by hand, for a new player or in place of a kingdom."""
        self.put_players([hand_scored(name, points, NOWHERE)])

    def set_counts(self, name: str, counts: Mapping[str, int], claims: Iterable[str] = ()) -> None:
        player = self.player(name)
        self._put(replace(player, counts=counts, claims=player.claims.union(claims)))

    def give_award(self, award: str, name: str | None) -> None:
        """Say who holds an award, or that nobody does."""
        self._set_players(
            replace(p, claims=p.claims | {award} if p.name == name else p.claims - {award})
            for p in self.players
        )

    # A kingdom

    def set_squares(self, name: str, changes: Changes) -> None:
        """Put squares or holes on the board."""
        player = self.player(name)
        height, width = (max(each) for each in zip(*changes, strict=True))
        rows = grid_edits.at_least(player.kingdom.rows, height, max(width, self.size))
        self._put(player.corrected(_kingdom(rows).changed(changes), changes))

    def take_guess(self, name: str, changes: Changes) -> None:
        """Put squares on the board that kdscore suggested. The result will list them."""
        player = self.player(name)
        was = {cell: player.kingdom.squares.get(cell) for cell in changes}
        doubts = tuple(doubt for doubt in player.doubts if changes not in doubt.alternatives)
        player = replace(player, doubts=doubts).corrected(player.kingdom.changed(changes), changes)
        self._put(replace(player, guessed=(*player.guessed, was)))

    def set_row(self, name: str, number: int, row: Row) -> None:
        """Retype a row, or add the next. Rows that are then too short get holes at the end."""
        player = self.player(name)
        rows = [*player.kingdom.rows[: number - 1], row, *player.kingdom.rows[number:]]
        kingdom = _kingdom(grid_edits.at_least(rows, 1, 1))
        cells = [(number, column) for column in range(1, len(kingdom.rows[0]) + 1)]
        self.put_players([player.corrected(kingdom, cells)])

    def set_rows(self, name: str, rows: Sequence[Row]) -> None:
        """Replace the whole board, as after moving a row."""
        player = self.player(name)
        moved = Player(player.name, _kingdom(rows) if rows else NO_KINGDOM, counts=player.counts)
        self._put(replace(moved, claims=player.claims, photographed=player.photographed))

    def move_squares(self, name: str, rows: Sequence[Row]) -> None:
        """Take the rows of a `Move`. A doubt would not move with its square."""
        if any(doubt.reason != "edge" for doubt in self.player(name).doubts):
            raise InputError(tr("Settle the photo's doubts first."))
        self.set_rows(name, rows)

    def confirm(self, name: str, cells: tuple[Cell, ...]) -> None:
        """Say that the squares of a doubt, or all those of a hopeless photo, are as shown."""
        player = self.player(name)
        left = () if player.hopeless_doubt else (d for d in player.doubts if d.cells != cells)
        self._put(replace(player, doubts=tuple(left)))

    # The game as a whole

    def set_options(self, options: RuleOptions, size: int | None = None) -> None:
        """Change the rules, unless that would leave something entered without a meaning."""
        _check_meanings(self.contents._replace(options=options))
        rules = options.rules()
        if not size:
            size = (
                self.size if rules.frame_sizes == self.rules.frame_sizes else rules.frame_sizes[0]
            )
        players = tuple(self._under(rules, size, player) for player in self.players)
        self._change(self.contents._replace(options=options, players=players), size)

    def _under(self, rules: Rules, size: int, player: Player) -> Player:
        if size < self.size and not (player.doubts or player.guessed):
            player = replace(player, kingdom=Kingdom(grid_edits.trimmed(player.kingdom.rows, size)))
        return replace(
            player,
            counts={c.name: player.counts[c.name] for c in rules.counts if c.name in player.counts},
            claims=player.claims & {award.name for award in rules.awards},
        )

    def name_winner(self, name: str) -> None:
        """Break a tie that involves a score counted by hand."""
        self._change(self.contents._replace(winner=name))

    def set_date(self, date: str) -> None:
        self._change(self.contents._replace(date=date))

    def add_text(self, text: str) -> None:
        """Free text is the title before the first player, and a comment afterwards."""
        old = self.contents
        titled = old._replace(title=f"{old.title} {text}".strip())
        self._change(old._replace(unread=(*old.unread, text)) if self.players else titled)

    def go_on_with(self, name: str) -> None:
        """Note whose kingdom is being entered, or "" for the next name. This is no step to undo."""
        self.contents = self.contents._replace(entering=name)
        self.save()

    def finish(self) -> None:
        """Note that everyone is there. This is no step to undo."""
        self.contents = self.contents._replace(entering=None)
        self.save()

    def undo(self) -> None:
        self._travel(self._undo, self._redo, tr("There is nothing to undo."))

    def redo(self) -> None:
        self._travel(self._redo, self._undo, tr("There is nothing to redo."))

    def save(self) -> None:
        """Write the game if it has changed. No file is made for one that never had a player."""
        try:
            if self.contents != self._saved and (self.players or self._saved.players):
                self.notices += filter(None, [self._save(self.contents)])
                self._saved = self.contents
            self.save_error = None
        except InputError as error:  # the game stays here, and the next change tries again
            self.save_error = error

    def check_saved(self) -> None:
        """Raise the error of the last save, if it failed."""
        if self.save_error:
            raise self.save_error

    def _travel(self, source: list[_State], target: list[_State], otherwise: str) -> None:
        if not source:
            raise InputError(otherwise)
        target.append(_State(self.contents, self.size))
        self.contents, self.size = source.pop()
        self.save()

    def _put(self, player: Player) -> None:
        self._set_players(player if each.key == player.key else each for each in self.players)

    def _set_players(self, players: Iterable[Player]) -> None:
        self._change(self.contents._replace(players=tuple(players)))

    def _change(self, contents: GameFile, size: int | None = None) -> None:
        check_players(contents.players)
        self._undo.append(_State(self.contents, self.size))
        self._redo.clear()
        self.contents, self.size = contents, size or self.size
        if not self.players or (contents.entering and not self.find(contents.entering)):
            self.contents = contents._replace(entering="")
        self.save()


def with_the_players_of(last: GameFile, new: GameFile) -> GameFile:
    """A new game with the players and rules of an earlier one, without its quests or its ruling."""
    options = last.options._replace(misplays=None, quests=()).plus(new.options)
    players = tuple(Player(player.name, NO_KINGDOM) for player in last.players)
    return new._replace(players=players, options=options, entering="")


def _kingdom(rows: Sequence[Row]) -> Kingdom:
    if max(len(rows), len(rows[0])) > limits.GRID_SIDE:
        raise InputError(limits.GRID_TOO_BIG)
    return Kingdom(rows)


def _frame_for(options: RuleOptions, players: Sequence[Player], chosen: int = 0) -> int:
    """The frame that these players built in, as far as their grids show."""
    sizes = options.rules().frame_sizes
    sides = [max(len(p.kingdom.rows), len(p.kingdom.rows[0])) for p in players if p.kingdom.squares]
    seen = LARGE_FRAME if max(sides, default=0) >= LARGE_FRAME else SMALL_FRAME
    return next(size for size in (sides and seen, chosen, sizes[0]) if size and size in sizes)


def _check_meanings(contents: GameFile) -> None:
    notation = contents.options.notation()
    for player in contents.players:
        counted = {name for name, number in player.counts.items() if number}
        if not (
            set(player.kingdom.lands) <= set(notation.rules.terrains)
            and set(player.kingdom.pieces) <= set(notation.pieces)
            and counted <= {count.name for count in notation.rules.counts}
        ):
            raise InputError(
                tr(
                    "{player} has squares, pieces or counts that those rules lack.",
                    player=player.name,
                )
            )
