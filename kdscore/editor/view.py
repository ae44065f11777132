"""The editor's screen as lines of text."""

import re
from collections.abc import Collection, Sequence
from functools import cached_property

from rich.console import Console
from rich.style import Style
from rich.table import Column, Table
from rich.text import Text

from kdscore.editor.controller import SYNONYMS, Controller
from kdscore.editor.dialogs import Dialog
from kdscore.editor.painting import paint_keys
from kdscore.entry.questions import questions, short_row_hint
from kdscore.language import tr, tr_later
from kdscore.messages import plain_problems, results
from kdscore.messages.terms import counted, labelled, listed, nouns, ordinal, points
from kdscore.model.geometry import Cell
from kdscore.model.kingdom import Row
from kdscore.model.player import Player
from kdscore.model.problem import cells_of
from kdscore.model.square import CASTLE, Square
from kdscore.model.text import shortened
from kdscore.output.boards import board, draw_square, labels_of, style_of
from kdscore.output.page import GAP, Lines, Page, filled, in_columns, text, width_of
from kdscore.output.report import sums_of, write_score
from kdscore.referee.result import Standing, Verdict
from kdscore.referee.scoring import score_players
from kdscore.referee.standings import rank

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
    words.stylize(Style(meta={"key": key}))
    return words


def _key_name(key: str) -> str:
    return _SIGNS.get(key) or re.sub(
        "[a-z/]+", lambda w: tr(_KEY_NAMES.get(w[0], "")) or w[0].upper(), key
    )


def _hint(key: str, words: str) -> Text:
    return _clickable(text(_key_name(key), "bold") + text(f" {words}"), key)


def _with_head_start(player: Player) -> str:
    return f"{player.name} (+{player.head_start})" if player.head_start else player.name


def option_lines(dialog: Dialog) -> list[Table]:
    """Each option with its number, unless digits are typed into a field, and its shortcut."""
    rows = []
    for number, option in enumerate(dialog.options, 1):
        rows.append(Table.grid(Column(width=3), Column(overflow="fold")))
        label = text(option.label) + text(option.key and f"  {_key_name(option.key)}", "dim")
        rows[-1].add_row(f" {number}" if number < 10 and not dialog.field else "", label)
    return rows


class View:
    """Draws what the controller shows, to fit a window."""

    def __init__(self, controller: Controller, console: Console, height: int) -> None:
        self.controller, self.session, self.entry = controller, controller.session, controller.entry
        self.console, self.height = console, height
        self.at, self.rules = self.session.at, self.entry.rules
        self.notation = self.entry.options.notation()
        self.keys = paint_keys(self.notation)
        self.width = Page(console).width
        self.hidden_lines: int | None = None  # of the result, once that has been drawn

    def screen(self) -> tuple[Lines, Lines, Lines]:
        """What is above the field and the list, what is below them, and the foot."""
        dialog, shows_result = self.controller.dialog, self.session.shows_result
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

    def _say(self, words: str | Text, style: str = "") -> Lines:
        page = Page(self.console)
        page.say(words, style)
        return page.lines

    def _message(self) -> Lines:
        if error := self.entry.save_error:
            return self._say(tr("NOT SAVED. {reason}", reason=error.message), "bold red")
        if wait := self.controller.waiting:
            return self._say(wait.words, "bold")
        lines = self._say(self.session.message, "bold red" if self.session.is_error else "bold")
        if refused := self.session.refused:
            keys = "; ".join(words for _, words in refused[:3])
            if len(refused) > 3:
                keys += "; ..."
            lines = [
                *self._say(
                    tr("Not entered for {player}: {keys}.", player=refused[0][0], keys=keys),
                    "bold red",
                ),
                *lines,
            ]
        return lines

    # The keys

    def _letters(self) -> Lines:
        names = {CASTLE: nouns(self.rules)["castle"], None: tr("hole")}
        letters = [
            text(key, f"bold {style_of(square)}" if square else "bold")
            + text(f" {names.get(square) or (square and tr(str(square.terrain)))}")
            for square, key in self.keys.items()
        ]
        if self.session.player:
            letters = list(map(_clickable, letters, self.keys.values()))
        signs = {piece.mark: tr(piece.name) for piece in self.rules.pieces if len(piece.mark) == 1}
        if self.notation.has_tiles:
            signs["("] = tr("choose a piece")
        return [
            *letters,
            _hint("1-3", nouns(self.rules)["crowns"]),
            *(_hint(*sign) for sign in signs.items()),
        ]

    def _key_hints(self) -> Lines:
        controller = self.controller
        if controller.dialog and controller.dialog.options:
            return [
                _hint("up/down", tr("move")),
                _hint("enter", tr("choose")),
                _hint("escape", tr("close")),
            ]
        if controller.dialog:
            return [_hint("enter", tr("next")), _hint("escape", tr("cancel"))]
        if self.session.shows_result:
            first = tr("settle") if controller.enter_settles else tr("leave")
            keys = {
                "enter": first,
                **({"f": tr("settle")} if questions(self.entry) else {}),
                "e": tr("edit"),
                "n": tr("new player"),
                "r": tr("rules"),
                "s": tr("score sheet"),
                "q": tr("leave"),
            }
            return [
                _hint(key, words) for key, words in keys.items() if key == "enter" or words != first
            ]
        keys = (
            {
                "enter": tr("done"),
                "arrows": tr("move"),
                "backspace": tr("erase"),
                "=": tr("forgotten hole"),
            }
            if self.session.player
            else {}
        )
        keys |= {
            "tab": tr("player"),
            "ctrl+z": tr("undo"),
            "ctrl+y": tr("redo"),
            "ctrl+r": tr("rules"),
        }
        keys |= {"ctrl+n": tr("rename")} if self.session.player else {}
        if self.width < 60:  # the menu has the rest
            keys = {key: keys[key] for key in keys if key in ("enter", "ctrl+z")}
        return [
            _hint(*each) for each in (keys | {"escape": tr("menu"), "ctrl+q": tr("leave")}).items()
        ]

    # A name or a board

    def _heading(self) -> Lines:
        size, in_play = self.entry.size, results.rules_in_play(self.rules) or tr("No bonuses")
        rules = self._say(
            _clickable(text(labelled(tr("Rules"), f"{in_play}; {size}×{size}"), "dim"), "ctrl+r")
        )
        return [*rules, *filled(self._tabs(self._standings), self.width, GAP), Text()]

    def _editing(self, player: Player, room: int) -> Lines:
        top, drawn = self._heading(), self._board(self.session.rows, self._cells_to_check(player))
        side = self._sums(standing) if (standing := self._standings.get(player.name)) else []
        below = self._about_the_board(player)
        body = [*drawn, *below, *side]
        if width_of(drawn) + GAP + width_of(side) + GAP <= self.width:
            body = [*in_columns([drawn, side], [width_of(drawn) + GAP, 0]), *below]
        # In a low window, the cursor's row stays in view.
        return [*top, *body][max(0, len(top) + self.at.cursor[0] + 1 - room) :]

    @cached_property
    def _standings(self) -> dict[str, Standing]:
        if self._is_judged():
            return {each.name: each for each in self.entry.result().players}
        players = self.entry.playing
        scores = score_players(players, self.rules)
        ranked = zip(players, rank(scores, self.rules)[0], scores, strict=True)
        return {each[0].name: Standing(*each, Verdict(())) for each in ranked}

    def _tabs(self, standings: dict[str, Standing]) -> Lines:
        labels = [
            f"{shortened(p.name, 14)} {s.score.total} ({ordinal(s.rank)})"
            if (s := standings.get(p.name))
            else shortened(p.name, 14)
            for p in self.entry.players
        ]
        return [
            _clickable(
                text(f"[{label}]", "bold reverse") if n == self.at.seat else text(label),
                f"player {n}",
            )
            for n, label in enumerate([*labels, tr("+ new")])
        ]

    def _about_the_name(self) -> Lines:
        sentences = [tr("Type a name and Enter, or drop a photo here.")]
        if self.entry.playing:
            sentences.append(tr("With no name, Enter shows the result."))
        lines = self._say(" ".join(sentences))
        offers = self.controller.offers
        if not self.entry.players and offers.last:
            last = offers.last.contents
            names = listed(map(_with_head_start, last.players))
            legend = ", ".join(f"{key}={word}" for key, word in last.options.legend.items())
            same = "; ".join(filter(None, [names, legend]))
            lines += self._say(_hint("ctrl+l", labelled(tr("Same players as last time"), same)))
            lines += self._say(_hint("ctrl+o", tr("Earlier games")))
        if not self.entry.players and offers.unfinished:
            game = offers.unfinished.contents
            names = listed(each.name for each in game.players)
            lines += self._say(
                _hint(
                    "ctrl+g",
                    f"{tr('Go on with the unfinished game of {players}', players=names)} "
                    f"{game.date}",
                )
            )
        return lines

    def _board(self, rows: Sequence[Row], to_check: Collection[Cell]) -> Lines:
        def spelling(square: Square | None) -> str:
            return self.keys[square and Square(square.terrain)].upper() + (
                square.marks if square else ""
            )

        labels, widths = labels_of(rows, min(self.width, 52) - 3, spelling)
        lines = [
            text("   " + "".join(f" {c}".ljust(w + 2) for c, w in enumerate(widths, 1)), "dim")
        ]
        for r, row in enumerate(rows, 1):
            line = text(f"{r:2} ", "dim")
            for c, square in enumerate(row, 1):
                is_cursor = bool(self.session.player) and (r, c) == self.at.cursor
                brackets = ""
                if is_cursor:
                    brackets = "[]"
                elif (r, c) in to_check:
                    brackets = "? "
                cell = draw_square(square, labels[r - 1][c - 1], widths[c - 1] + 2, brackets)
                if is_cursor:
                    cell.stylize("reverse not dim")
                line += _clickable(cell, f"cell {r} {c}")
            lines.append(line)
        return lines

    def _sums(self, standing: Standing) -> Lines:
        total = text(points(standing.score.total), "bold")
        return [total, *sums_of(standing, self.rules)]

    def _cells_to_check(self, player: Player) -> set[Cell]:
        problems = self.entry.result().open_problems if self._is_judged() else []
        own_problems = [problem for problem in problems if problem.player == player.name]
        return player.doubtful_cells | cells_of(own_problems)

    def _is_judged(self) -> bool:
        player, entry, at = self.session.player, self.entry, self.at
        if not self.entry.playing or (player and player.is_waiting):
            return False
        is_last = at.seat == len(entry.players) - 1
        is_full = bool(player and player.kingdom.squares and len(player.kingdom.rows) >= entry.size)
        at_rest = at.painted in (None, at.cursor)
        return entry.finished or not player or (at_rest and (is_full or not is_last))

    def _about_the_board(self, player: Player) -> Lines:
        if player.points_by_hand is not None:
            return self._say(tr("This score was counted by hand. Typing a square replaces it."))
        counts = [counted(number, name.removesuffix("s")) for name, number in player.counts.items()]
        lines = self._say(", ".join([*results.totals(player.kingdom, self.rules), *counts]), "dim")
        if player.is_waiting:
            lines += self._say(
                tr("Type {player}'s squares row by row, or drop a photo here.", player=player.name)
            )
        return [*lines, *self._problem()]

    def _problem(self) -> Lines:
        """The first open problem, this player's before any other."""
        told = self.entry.result().problems_to_tell if self._is_judged() else []
        problems = [each for each in told if not each.settled]
        name = self.session.player.name if self.session.player else None
        if not problems:
            return []
        problem = next((each for each in problems if each.player == name), problems[0])
        wrong = plain_problems.what_is_wrong(problem, self.rules)
        is_on_this_board = name is not None and problem.player == name
        if problem.cells and is_on_this_board:
            wrong += " " + tr("See the ? marks.")
        words = text(f"{wrong} {short_row_hint(problem, self.entry)}".strip() + " ", "yellow")
        return [
            Text(),
            *self._say(words + _hint("escape", tr('opens the menu, with "Settle a problem".'))),
        ]

    # The result and the dialogs

    def _result(self, room: int) -> Lines:
        page = Page(self.console)
        write_score(page, self.entry.result(), with_advice=False)
        for problem in self.entry.result().open_problems:
            if hint := short_row_hint(problem, self.entry):
                page.say(hint, "yellow")
        hidden = max(len(page.lines) - room, 0)
        self.hidden_lines = hidden
        start = max(hidden - self.controller.lines_from_the_end, 0)
        shown = page.lines[start : start + room]
        return [_hint("up", tr("shows more")), *shown[1:]] if start else shown

    def _dialog(self, dialog: Dialog, room: int) -> Lines:
        head = self._say(dialog.title, "bold")
        head += [line for note in dialog.notes for line in self._say(note)]
        chosen = dialog.options[dialog.index].preview if dialog.options else None
        if preview := chosen or dialog.preview:
            player, marked = preview
            drawn = board(player.kingdom, marked, numbered=True, room=self.width - 3)
            if room - len(head) - len(drawn) > 4 and player.kingdom.squares:
                if player.named:
                    drawn[0] += text(f"   {shortened(player.name, 14)}", "bold")
                head += drawn
        return [*head, Text()][: max(room - 3, 0)]
