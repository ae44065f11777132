"""The editor's screen as lines of text."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cached_property

from rich.console import Console
from rich.style import Style
from rich.table import Column, Table
from rich.text import Text

from kdscore.editor.controller import SYNONYMS, Controller
from kdscore.editor.dialogs import Board, Dialog
from kdscore.editor.painting import paint_keys
from kdscore.entry import progress
from kdscore.entry.questions import questions
from kdscore.language import tr, tr_later
from kdscore.messages import plain_problems, results
from kdscore.messages.terms import (
    counted,
    labelled,
    listed,
    nouns,
    ordinal,
    points,
    with_head_start,
)
from kdscore.model.geometry import Cell
from kdscore.model.kingdom import Row
from kdscore.model.player import Player
from kdscore.model.square import Square
from kdscore.model.text import shortened
from kdscore.output.boards import board, draw_square, labels_of, style_of
from kdscore.output.page import GAP, Lines, Page, filled, in_columns, text, width_of
from kdscore.output.report import sums_of, write_score
from kdscore.referee.result import Standing, Verdict
from kdscore.referee.scoring import score_players
from kdscore.referee.standings import rank

_LEAST_FOR_A_LIST = 4  # the fewest lines that a dialog leaves for its list
_SIGNS = {key: sign for sign, key in SYNONYMS.items()}
_KEY_NAMES = {
    "escape": tr_later("Esc"),
    "enter": tr_later("Enter"),
    "ctrl": tr_later("Ctrl"),
    "tab": tr_later("Tab"),
    "backspace": tr_later("Backspace"),
    "arrows": tr_later("Arrows"),
    "up": tr_later("Up"),
    "up/down": tr_later("Up/Down"),
}


def _clickable(words: Text, key: str) -> Text:
    """Mark the text so that a click on it acts as this key, and return it."""
    words.stylize(Style(meta={"key": key}))
    return words


def _key_name(key: str) -> str:
    """Return a key's name as the user sees it, such as "Ctrl+Z", or the sign that also works."""

    def name_of(word: re.Match[str]) -> str:
        """Return one word of a key's name, translated or else in capitals."""
        return tr(_KEY_NAMES[word[0]]) if word[0] in _KEY_NAMES else word[0].upper()

    return _SIGNS.get(key) or re.sub("[a-z/]+", name_of, key)


def _hint(key: str, words: str) -> Text:
    """Return a clickable hint: the key's name in bold, and then the words for what it does."""
    return _clickable(text(_key_name(key), "bold") + text(f" {words}"), key)


def option_lines(dialog: Dialog) -> list[Table]:
    """Return a row to draw for each option of a dialog: its number, label and shortcut.

    The numbers are left out if the dialog has a field, because digits are typed into that.
    """
    rows = []
    for number, option in enumerate(dialog.options, 1):
        label = text(option.label)
        if option.key:
            label += text(f"  {_key_name(option.key)}", "dim")
        row = Table.grid(Column(width=3), Column(overflow="fold"))
        row.add_row(f" {number}" if number < 10 and not dialog.field else "", label)
        rows.append(row)
    return rows


class View:
    """One drawing of the controller's state, as lines of text that fit the window."""

    def __init__(self, controller: Controller, console: Console, height: int) -> None:
        self.controller = controller
        self.session = controller.session
        self.entry = controller.entry
        self.console = console
        self.height = height
        self.at = self.session.at
        self.rules = self.entry.rules
        self.notation = self.entry.options.notation()
        self.keys = paint_keys(self.notation)
        self.width = Page(console).width
        # How many lines of the result do not fit. It is None until the result has been drawn.
        self.hidden_lines: int | None = None

    def screen(self) -> tuple[Lines, Lines, Lines]:
        """Return the lines above the field and the list, the lines below them, and the foot."""
        dialog = self.controller.dialog
        shows_result = self.session.shows_result
        letters = [] if dialog or shows_result else self._letters()
        foot = [*self._message(), *filled([*letters, *self._key_hints()], self.width, GAP)]
        room = max(self.height - len(foot), 1)
        if dialog:
            return self._dialog(dialog, room), [], foot
        if shows_result:
            return self._result(room), [], foot
        if self.session.player:
            return self._editing(self.session.player, room)[:room], [], foot
        head = self._heading()[: room - 1]
        tail = [*self._about_the_name(), Text(), *self._board(self.session.rows, ())]
        return head, [*tail, *self._problem()][: room - len(head) - 1], foot

    def _wrapped(self, words: str | Text, style: str = "") -> Lines:
        """Return the words as styled lines, wrapped to the window's width."""
        page = Page(self.console)
        page.say(words, style)
        return page.lines

    def _message(self) -> Lines:
        """Return the message lines: a failed save, a running task, or the latest message.

        Any refused keys are listed above the latest message.
        """
        if error := self.entry.save_error:
            return self._wrapped(tr("NOT SAVED. {reason}", reason=error.message), "bold red")
        if wait := self.controller.waiting:
            return self._wrapped(wait.words, "bold")
        lines = self._wrapped(self.session.message, "bold red" if self.session.is_error else "bold")
        if refused := self.session.refused:
            keys = "; ".join(words for _, words in refused[:3])
            if len(refused) > 3:
                keys += "; ..."
            player, _ = refused[0]
            words = tr("Not entered for {player}: {keys}.", player=player, keys=keys)
            lines = [*self._wrapped(words, "bold red"), *lines]
        return lines

    # The keys

    def _letters(self) -> Lines:
        """Return the hints for the keys that paint squares, crowns and pieces."""
        hints = []
        for square, key in self.keys.items():
            letter = text(key, f"bold {style_of(square)}" if square else "bold")
            hint = letter + text(f" {self._name_of(square)}")
            hints.append(_clickable(hint, key) if self.session.player else hint)
        hints.append(_hint("1-3", nouns(self.rules)["crowns"]))
        signs = {piece.mark: tr(piece.name) for piece in self.rules.pieces if len(piece.mark) == 1}
        if self.notation.has_tiles:
            signs["("] = tr("choose a piece")
        return hints + [_hint(sign, words) for sign, words in signs.items()]

    def _name_of(self, square: Square | None) -> str:
        """Return the translated word for a square's terrain, for the castle, or for a hole."""
        if not square:
            return tr("hole")
        return tr(str(square.terrain)) if square.terrain else nouns(self.rules)["castle"]

    def _key_hints(self) -> Lines:
        """Return the hints for the command keys of the open dialog or the current view."""
        dialog = self.controller.dialog
        if dialog and dialog.options:
            keys = {"up/down": tr("move"), "enter": tr("choose"), "escape": tr("close")}
        elif dialog:
            keys = {"enter": tr("next"), "escape": tr("cancel")}
        elif self.session.shows_result:
            keys = self._keys_on_the_result()
        else:
            keys = self._keys_for_entering()
        return [_hint(key, words) for key, words in keys.items()]

    def _keys_on_the_result(self) -> dict[str, str]:
        """Return the keys to list below the result, each with the words for what it does.

        A letter that does the same as Enter is left out.
        """
        enter_settles = self.controller.enter_settles
        keys = {"enter": tr("settle") if enter_settles else tr("leave")}
        if questions(self.entry) and not enter_settles:
            keys["f"] = tr("settle")
        keys |= {"e": tr("edit"), "n": tr("new player"), "r": tr("rules"), "s": tr("score sheet")}
        if enter_settles:
            keys["q"] = tr("leave")
        return keys

    def _keys_for_entering(self) -> dict[str, str]:
        """Return the keys to list below a board or the name field, each with what it does."""
        keys = {}
        if self.session.player:
            keys["enter"] = tr("done")
            keys["/"] = tr("end of row")
            keys["arrows"] = tr("move")
            keys["backspace"] = tr("erase")
            keys["="] = tr("forgotten hole")
        keys["tab"] = tr("player")
        keys["ctrl+z"] = tr("undo")
        keys["ctrl+y"] = tr("redo")
        keys["ctrl+r"] = tr("rules")
        if self.session.player:
            keys["ctrl+n"] = tr("rename")
        if self.width < 60:  # the menu has the rest
            keys = {key: keys[key] for key in keys if key in ("enter", "ctrl+z")}
        return keys | {"escape": tr("menu"), "ctrl+q": tr("leave")}

    # A name or a board

    def _heading(self) -> Lines:
        """Return the lines at the top of the screen: the rules in play and the players' tabs."""
        size = self.entry.frame_size
        in_play = results.rules_in_play(self.rules) or tr("No bonuses")
        rules = text(labelled(tr("Rules"), f"{in_play}; {size}×{size}"), "dim")
        tabs = filled(self._tabs(), self.width, GAP)
        return [*self._wrapped(_clickable(rules, "ctrl+r")), *tabs, Text()]

    def _editing(self, player: Player, room: int) -> Lines:
        """Return the lines of a player's screen: the heading, the board, its sums and its notes.

        If `room` lines do not reach the cursor's row, lines are dropped from the top.
        """
        top = self._heading()
        drawn = self._board(self.session.rows, self._cells_to_check(player))
        standing = self._standings.get(player.name)
        side = self._sums(standing) if standing else []
        below = self._about_the_board(player)
        body = [*drawn, *below, *side]
        if width_of(drawn) + GAP + width_of(side) + GAP <= self.width:
            body = [*in_columns([drawn, side], [width_of(drawn) + GAP, 0]), *below]
        # In a low window, the cursor's row stays in view.
        lines_to_the_cursor = len(top) + 1 + self.at.cursor[0]
        return [*top, *body][max(0, lines_to_the_cursor - room) :]

    @cached_property
    def _standings(self) -> dict[str, Standing]:
        """Return the score and rank so far of each player who has squares or a score, by name.

        To be quick, the referee is asked only if problems are shown or squares may come off.
        """
        if self._is_judged() or (self.entry.playing and self.entry.contents.may_lose_squares):
            return {each.name: each for each in self.entry.result().players}
        players = self.entry.playing
        scores = score_players(players, self.rules)
        ranks, _ = rank(scores, self.rules)
        standings = {}
        for player, place, score in zip(players, ranks, scores, strict=True):
            standings[player.name] = Standing(player, place, score, Verdict(()))
        return standings

    def _tabs(self) -> Lines:
        """Return a clickable tab for each player, with score and rank, and one to add a player."""
        labels = []
        for player in self.entry.players:
            label = with_head_start(replace(player, name=shortened(player.name, 14)))
            if standing := self._standings.get(player.name):
                label += f" {standing.score.total} ({ordinal(standing.rank)})"
            labels.append(label)
        labels.append(tr("+ new"))
        tabs = []
        for seat, label in enumerate(labels):
            tab = text(f"[{label}]", "bold reverse") if seat == self.at.seat else text(label)
            tabs.append(_clickable(tab, f"player {seat}"))
        return tabs

    def _about_the_name(self) -> Lines:
        """Return the lines below the name field: what to type, and the shortcuts on offer."""
        sentences = [tr("Type a name and Enter, or drop a photo here.")]
        if self.entry.playing:
            sentences.append(tr("With no name, Enter shows the result."))
        lines = self._wrapped(" ".join(sentences))
        offers = self.controller.offers
        if not self.entry.players and offers.last:
            last = offers.last.contents
            seats = (self._as_seated(each) for each in last.players)
            names = listed(map(with_head_start, seats))
            legend = ", ".join(f"{key}={word}" for key, word in last.options.legend.items())
            same = "; ".join(filter(None, [names, legend]))
            lines += self._wrapped(_hint("ctrl+l", labelled(tr("Same players as last time"), same)))
            lines += self._wrapped(_hint("ctrl+o", tr("Earlier games")))
        if not self.entry.players and offers.unfinished:
            game = offers.unfinished.contents
            names = listed(each.name for each in game.players)
            words = tr("Go on with the unfinished game of {players}", players=names)
            lines += self._wrapped(_hint("ctrl+g", f"{words} {game.date}"))
        hints = [_hint(each.key, each.label) for each in self.controller.offered_players()]
        return [*lines, *filled(hints, self.width, GAP)]

    def _as_seated(self, player: Player) -> Player:
        """Return the household's record of this player, which has the head start that applies.

        A player whom the household does not know is returned unchanged.
        """
        return next((each for each in self.session.absent if each.key == player.key), player)

    def _board(self, rows: Sequence[Row], to_check: Collection[Cell]) -> Lines:
        """Return the lines of a clickable board, with the cursor and `to_check` cells marked."""

        def spelling(square: Square | None) -> str:
            """Return a square's label: its key in capitals, then its crowns and pieces."""
            if not square:
                return self.keys[None].upper()
            return self.keys[Square(square.terrain)].upper() + square.marks

        labels, widths = labels_of(rows, min(self.width, 52) - 3, spelling)
        numbers = "".join(f" {c}".ljust(width + 2) for c, width in enumerate(widths, 1))
        lines = [text(f"   {numbers}", "dim")]
        for r, row in enumerate(rows, 1):
            line = text(f"{r:2} ", "dim")
            for c, square in enumerate(row, 1):
                is_cursor = bool(self.session.player) and (r, c) == self.at.cursor
                brackets = ""
                if (r, c) in to_check:
                    brackets = "?]" if is_cursor else "? "
                elif is_cursor:
                    brackets = "[]"
                cell = draw_square(square, labels[r - 1][c - 1], widths[c - 1] + 2, brackets)
                if is_cursor:
                    cell.stylize("reverse not dim")
                line += _clickable(cell, f"cell {r} {c}")
            lines.append(line)
        return lines

    def _sums(self, standing: Standing) -> Lines:
        """Return the lines beside a board: the player's total, and the sums that make it up."""
        total = text(points(standing.score.total), "bold")
        return [total, *sums_of(standing, self.rules)]

    def _cells_to_check(self, player: Player) -> set[Cell]:
        """Return the player's cells that a photo left in doubt, or that a problem points to."""
        problems = self.entry.result().open_problems if self._is_judged() else []
        return player.doubtful_cells.union(*(each.cells_to_check(player.name) for each in problems))

    def _is_judged(self) -> bool:
        """Return whether the referee's problems should be shown at the moment.

        They are held back while the kingdom that is shown is still being typed.
        """
        player = self.session.player
        entry = self.entry
        if not entry.playing or (player and player.is_waiting):
            return False
        if player and player.progress and progress.last_row(player) < entry.frame_size:
            return False
        is_last = self.at.seat == len(entry.players) - 1
        rows = player.kingdom.rows if player and player.kingdom.squares else ()
        is_full = len(rows) >= entry.frame_size
        at_rest = self.at.painted in (None, self.at.cursor)
        return entry.finished or not player or (at_rest and (is_full or not is_last))

    def _about_the_board(self, player: Player) -> Lines:
        """Return the lines below a board: its totals and counts, a prompt, and any open problem."""
        if player.points_by_hand is not None:
            return self._wrapped(tr("This score was counted by hand. Typing a square replaces it."))
        counts = [counted(number, name.removesuffix("s")) for name, number in player.counts.items()]
        lines = self._wrapped(
            ", ".join([*results.totals(player.kingdom, self.rules), *counts]), "dim"
        )
        if player.is_waiting:
            lines += self._wrapped(
                tr("Type {player}'s squares row by row, or drop a photo here.", player=player.name)
            )
        return [*lines, *self._problem()]

    def _problem(self) -> Lines:
        """Return the lines that describe one open problem, the shown player's if there is one.

        The list is empty if there is no problem to show.
        """
        told = self.entry.result().problems_to_tell if self._is_judged() else []
        problems = [each for each in told if not each.settled]
        name = self.session.player.name if self.session.player else None
        if not problems:
            return []
        problem = next((each for each in problems if each.player == name), problems[0])
        wrong = plain_problems.what_is_wrong(problem, self.rules)
        if name and problem.cells_to_check(name):
            wrong += " " + tr("See the ? marks.")
        words = text(f"{wrong} ", "yellow")
        words += _hint("escape", tr('opens the menu, with "Settle a problem".'))
        return [Text(), *self._wrapped(words)]

    # The result and the dialogs

    def _result(self, room: int) -> Lines:
        """Return the part of the result that fits in `room` lines, as far as it is scrolled.

        It also sets `hidden_lines` to the number of lines that do not fit.
        """
        page = Page(self.console)
        write_score(page, self.entry.result(), with_advice=False)
        hidden = max(len(page.lines) - room, 0)
        self.hidden_lines = hidden
        start = max(hidden - self.controller.lines_from_the_end, 0)
        shown = page.lines[start : start + room]
        return [_hint("up", tr("shows more")), *shown[1:]] if start else shown

    def _dialog(self, dialog: Dialog, room: int) -> Lines:
        """Return a dialog's title, notes and boards, cut so that its list fits in `room` lines."""
        title = self._wrapped(dialog.title, "bold")
        head = title + [line for note in dialog.notes for line in self._wrapped(note)]
        chosen = dialog.options[dialog.index].boards if dialog.options else ()
        drawn = self._side_by_side(chosen or dialog.boards)
        lines_for_words = room - len(drawn) - _LEAST_FOR_A_LIST
        if drawn and lines_for_words >= len(title):  # the board matters more than the notes
            head = [*head[:lines_for_words], *drawn]
        return [*head, Text()][: max(room - 3, 0)]

    def _side_by_side(self, boards: Sequence[Board]) -> Lines:
        """Return the lines of these boards side by side, as many as fit the window's width."""
        blocks: list[Lines] = []
        for player, marked in boards:
            if not player.kingdom.squares:
                continue
            block = board(player.kingdom, marked, numbered=True, room=self.width - 3)
            if player.named:
                block.insert(0, text(f"    {shortened(player.name, 14)}", "bold"))
            if blocks and sum(width_of(each) + GAP for each in [*blocks, block]) > self.width:
                break
            blocks.append(block)
        return in_columns(blocks, [width_of(each) for each in blocks]) if blocks else []
