"""The terminal's side of `phone`: the QR code, who has connected, each score, and the result."""

import gc
import os
import re
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import suppress

from kdscore.cli import exits
from kdscore.cli.closing_report import print_closing_report
from kdscore.cli.options import Invocation
from kdscore.cli.scan_code import show_the_code
from kdscore.cli.screen import Screen
from kdscore.entry.entry import Entry
from kdscore.entry.head_starts import HeadStarts
from kdscore.formats.rule_options import NO_OPTIONS
from kdscore.formats.yaml.writer import write_game_file
from kdscore.language import tr
from kdscore.messages import results
from kdscore.messages.terms import labelled, points
from kdscore.phone import address, guards
from kdscore.phone.evening import Evening
from kdscore.phone.link import (
    Link,
    a_lasting_page_is_running,
    lasting_link_or_none,
    lock_unless_running,
    new_secret,
)
from kdscore.phone.server import Server, guarded_app
from kdscore.phone.shared_state import SharedState
from kdscore.phone.staying import Listener, set_up_the_link

_PATIENCE = 45  # seconds without a phone before the terminal says what to check


def run_phone(
    call: Invocation, file: str | None, host: str | None, port: int | None, head_starts: HeadStarts
) -> int:
    """Serve the page until Ctrl-C or three idle hours, and return the exit code as `score` does."""
    _prepare_for_a_long_run()
    shared = SharedState(file, call.added, call.names)
    shared.evening.give_head_starts(head_starts)
    listening = address.listen(host or address.home_address(), port)
    own_host, own_port = listening.getsockname()
    link = Link(own_host, own_port, new_secret())
    Server(guarded_app(shared, lambda: link, call.language), listening)
    printer = _NewsPrinter(shared, call.screen)
    with suppress(KeyboardInterrupt):
        printer.greet(link, tr("Ctrl-C ends, and prints the result."))
        if a_lasting_page_is_running():
            call.screen.notify(
                tr("A page that stays is running too. For its code, run: kdscore phone --stay")
            )
        while time.monotonic() - shared.last_used < guards.IDLE_SECONDS:
            time.sleep(0.2)
            printer.tell_the_news(link)
        call.screen.notify(tr("Nobody has used the page for three hours, so it ends."))
    _close(shared)
    return _print_the_end(shared.evening, call.screen)


def run_lasting_phone(
    call: Invocation,
    file: str | None,
    host: str | None,
    port: int | None,
    head_starts: HeadStarts,
    *,
    new_link: bool,
) -> int:
    """Serve the page at its lasting link until Ctrl-C or SIGTERM, and return 0.

    The exit code is no verdict, because a service manager would take 1 for a fault. If such a page
    is already running, only its code is shown.
    """
    _prepare_for_a_long_run()
    if not sys.__stdout__ or not sys.__stderr__:  # as under pythonw
        sys.stdout = sys.stderr = open(os.devnull, "w")  # noqa: PTH123, SIM115
    lock = lock_unless_running()
    if not lock:
        link = set_up_the_link(host, port, is_new=new_link, is_running=True)
        has_a_game = file or call.names or head_starts or call.added != NO_OPTIONS
        return _show_the_running_page(call, link, has_a_game=bool(has_a_game))
    shared = SharedState(file, call.added, call.names)
    shared.evening.give_head_starts(head_starts)
    link = set_up_the_link(host, port, is_new=new_link, is_running=False)
    listener = Listener(
        guarded_app(shared, lasting_link_or_none, call.language), call.screen.notify
    )
    printer = _NewsPrinter(shared, call.screen, is_quiet=not sys.stdout.isatty())
    lasts = tr("The link stays the same, so put the page on the home screen. Ctrl-C ends.")
    with suppress(KeyboardInterrupt):
        listener.keep_listening(link)
        printer.greet(link, lasts)
        while True:
            time.sleep(1)
            before = link
            link = lasting_link_or_none() or before
            listener.keep_listening(link)
            if link != before:
                printer.greet(link, lasts)
            printer.tell_the_news(link)
    _close(shared)
    lock.release()
    if sys.stdout.isatty():
        _print_the_end(shared.evening, call.screen)
    return exits.LEGAL


def _show_the_running_page(call: Invocation, link: Link, *, has_a_game: bool) -> int:
    """Print the QR code of a page that is already running, and return 0.

    If the command line named a game, players or rules (`has_a_game`), say that they are not used.
    """
    words = [tr("The page is already running."), tr("Scan this code with the phone's camera.")]
    show_the_code(call.screen, str(link), words if sys.stdout.isatty() else [])
    if has_a_game:
        call.screen.notify(tr("The running page keeps its game. Change players and rules on it."))
    return exits.LEGAL


def _prepare_for_a_long_run() -> None:
    """Restore normal garbage collection, and make SIGINT and SIGTERM act as Ctrl-C."""
    gc.freeze()  # the loaded modules stay to the end, so no collection needs to go through them
    gc.set_threshold(700)  # Python's default: a long run makes garbage, unlike a short command
    for ending in signal.SIGINT, signal.SIGTERM:
        signal.signal(ending, signal.default_int_handler)


def _close(shared: SharedState) -> None:
    """Stop all changes to the games.

    Print any game that is still not saved, and raise its error.
    """
    shared.close()
    unsaved = shared.games.unsaved
    for game in unsaved:
        print(write_game_file(game.entry.contents))  # so that nothing entered is lost
    for game in unsaved:
        game.entry.check_saved()


def _print_the_end(evening: Evening, screen: Screen) -> int:
    """Print the latest played game's result and file name, and return the exit code."""
    previous = evening.previous
    latest = filter(None, [evening.current, previous if previous and previous.changed_by else None])
    played = [game for game in latest if not game.entry.contents.is_empty]
    if not played:
        screen.notify(tr("No kingdom was entered."))
        return exits.LEGAL
    entry = played[0].entry
    saved = played[0].saved
    if not entry.playing:
        screen.notify(tr("The game is saved as {file}", file=saved.file))
        return exits.LEGAL
    print()
    result = print_closing_report(screen, entry)
    screen.notify(tr("The game is saved as {file}", file=saved.file))
    return exits.verdict(not result.has_open_error)


class _NewsPrinter:
    """The printer of new phones and new scores on the terminal.

    If quiet, it prints only the link.
    """

    def __init__(self, shared: SharedState, screen: Screen, *, is_quiet: bool = False) -> None:
        self.shared = shared
        self.screen = screen
        self.is_quiet = is_quiet
        self._phones: set[tuple[str, str]] = set()
        self._said: list[str] = []
        self._version = ""
        self._hint_at = time.monotonic() + _PATIENCE
        self._new_scores()  # skips the scores from before the start, which would hide the code

    def greet(self, link: Link, how_it_ends: str) -> None:
        """Print the link and its QR code, with instructions and the sentence `how_it_ends`."""
        paragraphs = [
            tr("Scan this code with the phone's camera."),
            tr("The phone must be on the same Wi-Fi as this computer. Several can join."),
            how_it_ends,
        ]
        show_the_code(self.screen, str(link), [] if self.is_quiet else paragraphs)

    def tell_the_news(self, link: Link) -> None:
        """Print any new phones and scores. If no phone comes for a while, print advice once."""
        news = [*self._new_phones(), *self._new_scores()]
        if self.is_quiet:
            return
        if news:
            with self.screen.page() as page:
                for line in news:
                    page.say(line)
            sys.stdout.flush()
        if not self._phones and time.monotonic() > self._hint_at:
            self._hint_at = float("inf")
            show_the_code(self.screen, str(link), _what_to_check(link))

    def _new_phones(self) -> Iterator[str]:
        """Yield a "Connected" line for each phone that has not been seen before."""
        while not self.shared.visitors.empty():
            phone = self.shared.visitors.get()
            host, browser = phone
            if phone not in self._phones:
                self._phones.add(phone)
                kind = re.search("iPhone|iPad|Android", browser)
                yield tr("Connected: {phone}", phone=f"{kind[0]}, {host}" if kind else host)

    def _new_scores(self) -> list[str]:
        """Return the lines about the current game's scores that are new since the last call.

        There are none while its result is hidden.
        """
        with self.shared.lock:
            game = self.shared.evening.current
            if not game or self._version == self.shared.version:
                return []
            if game.entry.contents.secrecy.is_hidden:
                return []
            said_before = self._said
            self._said = _scores_so_far(game.entry)
            self._version = self.shared.version
        return [line for line in self._said if line not in said_before]


def _what_to_check(link: Link) -> list[str]:
    """Return the paragraphs of advice for when no phone has connected."""
    checks = [
        tr("Both are on the same Wi-Fi, and not on a guest network or a VPN"),
        tr("The firewall lets Python in; on Windows, the network is private, and this is not WSL"),
        tr("Safari may open a page that is not secure"),
    ]
    last = f"{tr('If the code does not scan, type the link below.')} "
    last += address.other_addresses(link.host)
    return [tr("No phone has come yet. Check that:"), *(f"- {each}" for each in checks), last]


def _scores_so_far(entry: Entry) -> list[str]:
    """Return a line for each finished kingdom's score, then any outcome, then the notices."""
    standings = entry.result().players if entry.playing else ()
    done = [each for each in standings if not each.player.unfinished]
    lines = [labelled(each.name, points(each.score.total)) for each in done]
    if entry.finished and not entry.needs_review:
        lines.append(results.outcome(entry.result()))
    return [*lines, *entry.notices]
