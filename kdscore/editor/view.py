"""The editor's screen as lines of text. A click on a part of it presses the key in its style."""

from collections.abc import Collection, Sequence

from rich.console import Console
from rich.style import Style
from rich.text import Text

from kdscore.editor.controller import SYNONYMS, Controller
from kdscore.editor.dialogs import Form, Menu
from kdscore.editor.painting import paint_keys
from kdscore.editor.session import is_empty
from kdscore.messages import plain_problems, results
from kdscore.model.geometry import Cell
from kdscore.model.kingdom import Row
from kdscore.model.square import CASTLE, Square
from kdscore.model.text import join_with_and, plural, pluralise, shortened
from kdscore.output.boards import board, draw_square, labels_of, style_of
from kdscore.output.page import GAP, Lines, Page, in_columns, text, width_of
from kdscore.output.report import sums_of, write_score
from kdscore.referee.result import Standing, Verdict
from kdscore.referee.scoring import score_players
from kdscore.referee.standings import rank

_KEY_NAMES = {"escape": "Esc"} | {key: sign for sign, key in SYNONYMS.items()}


def _clickable(words: Text, key: str) -> Text:
    words.stylize(Style(meta={"key": key}))
    return words


def _key_name(key: str) -> str:
    return _KEY_NAMES.get(key) or key.title()


def _hint(key: str, words: str) -> Text:
    return _clickable(text(_key_name(key), "bold") + text(f" {words}"), key)


class View:
    """Draws what the controller shows, to fit a window."""

    def __init__(self, controller: Controller, console: Console, height: int) -> None:
        self.controller, self.session = controller, controller.session
        self.console, self.height = console, height
        self.state, self.rules = self.session.state, self.session.rules
        self.notation = self.state.options.notation()
        self.keys = paint_keys(self.notation)
        self.width = Page(console).width

    def lines(self) -> Lines:
        """The whole screen. The message and the keys are always at its foot."""
        controller = self.controller
        letters = [] if controller.dialog or controller.shows_result else self._letters()
        foot = [*self._message(), *self._flow([*letters, *self._key_hints()])]
        room = max(self.height - len(foot), 1)
        if isinstance(controller.dialog, Menu):
            body = self._menu(controller.dialog, room)
        elif isinstance(controller.dialog, Form):
            body = self._form(controller.dialog)
        elif controller.shows_result:
            body = self._result(room)
        else:
            body = self._editing(room)
        return [*body[:room], *[Text()] * (room - len(body)), *foot]

    def _say(self, words: str | Text, style: str = "") -> Lines:
        return Page(self.console).wrapped(
            words if isinstance(words, Text) else text(words, style), self.width
        )

    def _flow(self, parts: Sequence[Text]) -> Lines:
        lines: Lines = []
        for part in parts:
            if lines and lines[-1].cell_len + GAP + part.cell_len <= self.width:
                lines[-1] = Text.assemble(lines[-1], " " * GAP, part)
            else:
                lines.append(part)
        return lines

    def _message(self) -> Lines:
        if error := self.session.save_error:
            return self._say(f"NOT SAVED. {error.message}", "bold red")
        return self._say(
            self.controller.message, "bold red" if self.controller.is_error else "bold"
        )

    # The keys

    def _letters(self) -> Lines:
        nouns = self.rules.game.nouns
        names = {CASTLE: nouns.castle, None: "hole"}
        letters = [
            text(key, f"bold {style_of(square)}" if square else "bold")
            + text(f" {names.get(square) or (square and square.terrain)}")
            for square, key in self.keys.items()
        ]
        if self.session.player:
            letters = list(map(_clickable, letters, self.keys.values()))
        signs = {piece.mark: piece.name for piece in self.rules.pieces if len(piece.mark) == 1}
        if self.notation.has_tiles:
            signs["("] = "choose a piece"
        return [
            *letters,
            _hint("1-3", plural(nouns.crown)),
            *(_hint(*sign) for sign in signs.items()),
        ]

    def _key_hints(self) -> Lines:
        controller = self.controller
        if isinstance(controller.dialog, Menu):
            return [_hint("up/down", "move"), _hint("enter", "choose"), _hint("escape", "close")]
        if controller.dialog:
            return [_hint("enter", "next"), _hint("escape", "cancel")]
        if controller.shows_result:
            first = "settle" if self.session.result().provisional else "leave"
            keys = {
                "enter": first,
                "e": "edit",
                "n": "new player",
                "r": "rules",
                "s": "score sheet",
                "q": "leave",
            }
            return [
                _hint(key, words) for key, words in keys.items() if key == "enter" or words != first
            ]
        keys = (
            {"enter": "done", "arrows": "move", "backspace": "erase", "insert": "forgotten hole"}
            if self.session.player
            else {}
        )
        keys |= {"tab": "player", "ctrl+z": "undo", "ctrl+y": "redo", "ctrl+r": "rules"}
        if self.session.player:
            keys |= {"ctrl+n": "rename"} | ({"ctrl+k": "counts"} if self.rules.counts else {})
        return [_hint(*each) for each in (keys | {"escape": "menu", "ctrl+q": "leave"}).items()]

    # A name or a board

    def _editing(self, room: int) -> Lines:
        size = self.state.size
        in_play = results.rules_in_play(self.rules) or "no bonuses"
        heading = self._say(_clickable(text(f"Rules: {in_play}; {size}×{size}", "dim"), "ctrl+r"))
        standings = self._standings()
        top = [*heading, *self._flow(self._tabs(standings)), Text()]
        if player := self.session.player:
            drawn = self._board(self.session.rows, self._cells_to_check())
            side = self._sums(standings[player.name]) if player.name in standings else []
            below = self._about_the_board()
            fits_beside = width_of(drawn) + GAP + width_of(side) <= self.width
            body = (
                [*in_columns([drawn, side], [width_of(drawn) + GAP, 0]), *below]
                if fits_beside
                else [*drawn, *below, *side]
            )
            # In a low window, the cursor's row stays in view.
            return [*top, *body][max(0, len(top) + self.state.cursor[0] + 1 - room) :]
        return [
            *top,
            *self._name_prompt(),
            Text(),
            *self._board(self.session.rows, ()),
            *self._problem(),
        ]

    def _standings(self) -> dict[str, Standing]:
        if self.state.options.misplays == "remove" and self._is_judged():
            return {each.name: each for each in self.session.result().players}
        players = self.session.game().players
        scores = score_players(players, self.rules)
        ranks = rank(scores, self.rules)[0]
        return {
            p.name: Standing(p, r, s, Verdict(()))
            for p, r, s in zip(players, ranks, scores, strict=True)
        }

    def _tabs(self, standings: dict[str, Standing]) -> Lines:
        labels = [
            f"{shortened(p.name, 14)} {s.score.total} ({results.ordinal(s.rank)})"
            if (s := standings.get(p.name))
            else shortened(p.name, 14)
            for p in self.state.players
        ]
        return [
            _clickable(
                text(f"[{label}]", "bold reverse") if n == self.state.current else text(label),
                f"player {n}",
            )
            for n, label in enumerate([*labels, "+ new"])
        ]

    def _name_prompt(self) -> Lines:
        typed = self.controller.name[-(self.width - 10) :]
        lines = self._say(text("Name: ", "bold") + text(typed) + text("_", "reverse"))
        more = " With no name, Enter shows the result." if self.session.game().players else ""
        lines += self._say(f"Type a name and Enter, or drop a photo here.{more}")
        offers = self.controller.offers
        if not self.state.players and offers.last:
            names = join_with_and(each.name for each in offers.last.players)
            lines += self._say(_hint("ctrl+l", f"same players and rules as last time: {names}"))
        if not self.state.players and offers.unfinished:
            game = offers.unfinished[1]
            names = join_with_and(each.name for each in game.players)
            lines += self._say(
                _hint("ctrl+g", f"go on with the unfinished game of {names} {game.date}")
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
                is_cursor = bool(self.session.player) and (r, c) == self.state.cursor
                brackets = "[]" if is_cursor else "? " if (r, c) in to_check else ""
                cell = draw_square(square, labels[r - 1][c - 1], widths[c - 1] + 2, brackets)
                if is_cursor:
                    cell.stylize("reverse not dim")
                line += _clickable(cell, f"cell {r} {c}")
            lines.append(line)
        return lines

    def _sums(self, standing: Standing) -> Lines:
        total = text(pluralise(standing.score.total, "point"), "bold")
        return [total, *sums_of(standing, self.rules)]

    def _cells_to_check(self) -> set[Cell]:
        player = self.session.player
        assert player
        problems = self.session.result().open_problems if self._is_judged() else []
        doubtful = {cell for doubt in player.doubts for cell in doubt.cells}
        return doubtful | {cell for p in problems if p.player == player.name for cell in p.cells}

    def _is_judged(self) -> bool:
        player, state = self.session.player, self.state
        if not self.session.game().players or (player and is_empty(player)):
            return False
        is_last = state.current == len(state.players) - 1
        is_full = bool(player and player.kingdom.squares and len(player.kingdom.rows) >= state.size)
        at_rest = not state.painted or state.painted == state.cursor
        return state.finished or not player or (at_rest and (is_full or not is_last))

    def _about_the_board(self) -> Lines:
        player = self.session.player
        assert player
        if player.points_by_hand is not None:
            return self._say("This score was counted by hand. Typing a square replaces it.")
        counts = [f"{number} {name}" for name, number in player.counts.items()]
        lines = self._say(", ".join([*results.totals(player.kingdom, self.rules), *counts]), "dim")
        if is_empty(player):
            lines += self._say(f"Type {player.name}'s squares row by row, or drop a photo here.")
        return [*lines, *self._problem()]

    def _problem(self) -> Lines:
        """The first open problem, this player's before any other."""
        problems = self.session.result().open_problems if self._is_judged() else []
        name = self.session.player.name if self.session.player else None
        if not problems:
            return []
        problem = next((each for each in problems if each.player == name), problems[0])
        marked = " See the ? marks." if problem.cells and problem.player == name and name else ""
        words = text(plain_problems.what_is_wrong(problem, self.rules) + f"{marked} ", "yellow")
        return [Text(), *self._say(words + _hint("ctrl+f", "shows what to do."))]

    # The result and the dialogs

    def _result(self, room: int) -> Lines:
        page = Page(self.console)
        write_score(page, self.session.result(), with_advice=False)
        hidden = max(len(page.lines) - room, 0)
        self.controller.lines_from_the_end = min(self.controller.lines_from_the_end, hidden)
        start = hidden - self.controller.lines_from_the_end
        shown = page.lines[start : start + room]
        return [_hint("up", "shows more"), *shown[1:]] if start else shown

    def _menu(self, menu: Menu, room: int) -> Lines:
        head = [
            *self._say(menu.title, "bold"),
            *(line for note in menu.notes for line in self._say(note)),
        ]
        if preview := menu.options[menu.index].preview:
            player = self.state.players[preview[0]]
            drawn = board(player.kingdom, preview[1], numbered=True, room=self.width - 3)
            if room - len(head) - len(drawn) > 4:
                head += [drawn[0] + text(f"   {shortened(player.name, 14)}", "bold"), *drawn[1:]]
        lines, last_of_chosen = [], 0
        for index, option in enumerate(menu.options):
            is_chosen = index == menu.index
            number = f"{'>' if is_chosen else ' '}{index + 1 if index < 9 else ' '} "
            label = text(option.label) + text(
                f"  {_key_name(option.key)}" if option.key else "", "dim"
            )
            for part in Page(self.console).wrapped(label, self.width - 3):
                line = _clickable(text(number) + part, f"option {index + 1}")
                line.stylize("bold reverse" if is_chosen else "")
                lines.append(line)
                number = "   "
            last_of_chosen = len(lines) if is_chosen else last_of_chosen
        head = [*head, Text()][: max(room - 3, 0)]
        left = room - len(head)
        if len(lines) <= left:
            return [*head, *lines]
        start = max(0, last_of_chosen - (left - 1))
        more = [_hint("down", "shows more")] if start + left - 1 < len(lines) else []
        return [*head, *lines[start : start + left - 1], *more]

    def _form(self, form: Form) -> Lines:
        lines = [*self._say(form.title, "bold"), Text()]
        for index, (label, value) in enumerate(form.fields.items()):
            is_chosen = index == form.index
            line = text(f"{'>' if is_chosen else ' '} {label}: ", "bold" if is_chosen else "")
            line += text(value, "reverse" if is_chosen and form.is_selected else "")
            lines += self._say(
                _clickable(line + text("_" * is_chosen, "reverse"), f"option {index + 1}")
            )
        return lines
