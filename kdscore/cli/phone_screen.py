"""The terminal while phones play: the code, who has come, each score, and at last the result."""

import gc
import re
import signal
import sys
import time
from contextlib import suppress
from dataclasses import replace

import segno

from kdscore.api import judge
from kdscore.cli import exits
from kdscore.cli.options import Invocation
from kdscore.cli.screen import Screen
from kdscore.entry.entry import Entry
from kdscore.formats.yaml.writer import write_game_file
from kdscore.language import tr
from kdscore.messages import results
from kdscore.messages.terms import labelled, points
from kdscore.output.page import GAP, Lines, in_columns, text, width_of
from kdscore.output.report import write_score
from kdscore.phone import guards
from kdscore.phone.open_games import OpenGames
from kdscore.phone.server import serve
from kdscore.phone.table import Table

_PATIENCE = 45  # seconds until it says what to check


def run_phone(call: Invocation, file: str | None, host: str | None, port: int | None) -> int:
    """Serve until Ctrl-C or a long silence, and return the exit code of `score`."""
    gc.set_threshold(700)  # Python's own: a long run makes garbage, unlike the short commands
    table = Table(file, call.added, call.names)
    link = serve(table, host, port, call.language)
    for ending in signal.SIGINT, signal.SIGTERM:
        signal.signal(ending, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        _Watcher(table, call.screen, link).run()
    table.close()
    with table.lock:
        table.games.follow_the_files()
        return _print_the_end(table.games, call.screen)


def _print_the_end(games: OpenGames, screen: Screen) -> int:
    for unsaved in games.unsaved:
        print(write_game_file(unsaved.entry.contents))  # so that nothing entered is lost
    for unsaved in games.unsaved:
        unsaved.entry.check_saved()
    played = [game for game in (games.current, games.previous) if game and not game.entry.is_empty]
    if not played:
        screen.notify(tr("No kingdom was entered."))
        return exits.LEGAL
    entry, saved = played[0].entry, played[0].saved
    if not entry.playing:
        screen.notify(tr("The game is saved as {file}", file=saved.file))
        return exits.LEGAL
    result = judge(replace(entry.game(), half_entered=not entry.finished))
    print()
    with screen.page() as page:
        write_score(page, result)
    screen.notify(tr("The game is saved as {file}", file=saved.file))
    return exits.verdict(not result.has_open_error)


class _Watcher:
    def __init__(self, table: Table, screen: Screen, link: str) -> None:
        self.table, self.screen, self.link = table, screen, link
        self._phones: set[tuple[str, str]] = set()
        self._said: list[str] = []
        self._version = ""

    def run(self) -> None:
        self._show_the_code(
            tr("Scan this code with the phone's camera."),
            tr("The phone must be on the same Wi-Fi as this computer. Several can join."),
            tr("Ctrl-C ends, and prints the result."),
        )
        hint_at = time.monotonic() + _PATIENCE
        while time.monotonic() - self.table.last_used < guards.IDLE_SECONDS:
            time.sleep(0.2)
            self._tell_the_news()
            if not self._phones and time.monotonic() > hint_at:
                hint_at = float("inf")
                self._show_the_code(
                    tr("No phone has come yet. Check that:"),
                    "- " + tr("Both are on the same Wi-Fi, and not on a guest network or a VPN"),
                    "- "
                    + tr(
                        "The firewall lets Python in; on Windows, the network is private, "
                        "and this is not WSL"
                    ),
                    "- " + tr("Safari may open a page that is not secure"),
                    tr("If the code does not scan, type the link below."),
                )
        self.screen.notify(tr("Nobody has used the page for three hours, so it ends."))

    def _show_the_code(self, *paragraphs: str) -> None:
        """The words stand beside the code, so that both fit 24 lines."""
        with self.screen.page() as page:
            can_draw = sys.stdout.isatty() and page.console.encoding.startswith("utf")
            code = _code(self.link) if can_draw else []
            room = page.width - width_of(code) - GAP
            is_wide = bool(code) and room >= 36
            lines = (
                page.wrapped(text(each), room if is_wide else page.width) for each in paragraphs
            )
            words = [line for paragraph in lines for line in [*paragraph, text("")]]
            page.draw(
                in_columns([code, words], [width_of(code), 0]) if is_wide else [*words, *code]
            )
        print(self.link, flush=True)

    def _tell_the_news(self) -> None:
        table, news = self.table, []
        while not table.visitors.empty():
            if (phone := table.visitors.get()) not in self._phones:
                self._phones.add(phone)
                kind = re.search("iPhone|iPad|Android", phone[1])
                news.append(
                    tr("Connected: {phone}", phone=f"{kind[0]}, {phone[0]}" if kind else phone[0])
                )
        with table.lock:
            game = table.games.current
            if game and self._version != table.version:
                lines = _scores_so_far(game.entry)
                news += [line for line in lines if line not in self._said]
                self._said, self._version = lines, table.version
        with self.screen.page() as page:
            for line in news:
                page.say(line)
        sys.stdout.flush()


def _scores_so_far(entry: Entry) -> list[str]:
    standings = entry.result().players if entry.playing else ()
    done = [each for each in standings if not each.player.unfinished]
    lines = [labelled(each.name, points(each.score.total)) for each in done]
    if entry.finished:
        lines.append(results.outcome(entry.result()))
    return [*lines, *entry.notices]


def _code(link: str) -> Lines:
    """Two rows of the code a line. Both colours are set, because a terminal may be light."""
    rows = [list(row) for row in segno.make(link, error="l", micro=False).matrix_iter(border=4)]
    rows.append([0] * len(rows))
    return [
        text("".join("█▀▄ "[2 * a + b] for a, b in zip(*pair, strict=True)), "#ffffff on #000000")
        for pair in zip(rows[::2], rows[1::2], strict=True)
    ]
