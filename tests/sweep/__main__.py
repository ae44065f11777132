"""Plays each evening again with one tap doubled, for every tap in turn: python -m tests.sweep

It uses the page's real script in Chromium. Only the browser's clock is ours, so that nothing waits.
"""

import re
import shutil
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import pytest
from playwright.sync_api import sync_playwright

from kdscore.games.folder import games_folder, games_in
from kdscore.phone import address, app
from kdscore.phone.guards import Guard
from kdscore.phone.link import Link
from kdscore.phone.server import Server
from kdscore.phone.shared_state import SharedState
from tests.phone.conftest import IDLE, PHONE, PHOTOS, launch
from tests.phone.driver import Computer, stub_the_reader
from tests.sweep.evenings import EVENINGS, Fill, Happens

SECOND_HALF_MS = 250
BETWEEN_TAPS_MS = 690  # more than a double tap takes, and less than the time between two polls
WITHOUT_A_BUTTON = {"do/count", "do/rename", "do/head_start"}  # fields, sent when they are left
KIND = """control => {
    const last = (url) => new URL(url, location).pathname.replace(/.*\\/games\\/[0-9a-f]+/, "game");
    const bare = (id) => id.replace(/-[0-9a-f]{16}/, "");
    const folded = bare(control.parentNode.id) || control.textContent;
    if (control.matches("summary")) return `summary ${folded}`;
    if (control.matches("[data-thing]")) return control.dataset.thing;
    if (control.matches("[type=radio]")) return "radio";
    if (control.matches("label")) return bare(control.id);
    if (control.matches("[target]")) return "another site";
    if (control.matches("[download]")) return "download";
    if (control.matches("a")) {
        const path = last(control.getAttribute("href")).replace("/secret", "");
        return `link ${path}${control.matches("svg a") ? " square" : ""}`;
    }
    if (!control.form || control.type === "button") return `button ${control.classList[0] ?? ""}`;
    const action = last(control.form.getAttribute("action"));
    return action.replace("game/", "") + (control.closest(".pieces") ? " piece" : "");
}"""


class Record(NamedTuple):
    states: dict  # by step: the saved games, and the page
    kinds: dict  # by step: the kind of control, and whether it is tapped in runs
    seen: set


class Replay:
    """One evening from its start, with a new games folder and a new page."""

    def __init__(self, context, link, evening):
        shutil.rmtree(games_folder(), ignore_errors=True)
        games_folder().mkdir()
        for day, text in enumerate(evening.earlier, 1):
            file = games_folder() / f"{day}.yaml"
            file.write_text(f"id: abcdef{day:02}\ndate: 2026-02-{day:02}\n{text}\n")
        self.evening = evening
        self.computer = Computer(names=evening.names)
        context.clear_cookies()
        self.page = context.new_page()
        self.page.set_default_timeout(5000)
        self.choosers = []
        self.page.on("filechooser", lambda chooser: self.choosers.append(chooser))
        self.page.on("popup", lambda popup: popup.close())
        self.page.goto(f"{link}static/icon.svg")
        self.page.evaluate("localStorage.clear()")  # the photos that the last replay kept
        self.page.goto(link)

    def play(self, doubled=None):
        record = Record({}, {}, set())
        for number, step in enumerate(self.evening.steps):
            try:
                self._take(step, number, record, is_doubled=number == doubled)
            except Exception as error:
                error.add_note(f"at step {number}: {step}")
                raise
            if doubled is None:
                controls = self.page.locator("#page, #tray").locator(
                    "a, button, summary, label.button"
                )
                record.seen.update(controls.evaluate_all(f"all => all.map({KIND})"))
            record.states[number] = self._saved_games(), self._page_shown()
        self.page.close()
        self.computer.close()
        return record

    def _take(self, step, number, record, *, is_doubled):
        if isinstance(step, Happens):
            getattr(self, step.what)()
            return
        control = self.page.locator(step.selector).first
        if isinstance(step, Fill):
            control.fill(step.text)
            return
        x, y, kind, is_in_a_run = control.evaluate(f"""control => {{
            const middle = () => {{
                const box = control.getBoundingClientRect();
                return [box.x + box.width / 2, box.y + box.height / 2];
            }};
            const isThere = () => control.contains(document.elementFromPoint(...middle()));
            if (!isThere()) control.scrollIntoView({{ block: "end" }});
            if (!isThere()) control.scrollIntoView({{ block: "center" }});
            if (!isThere()) throw new Error("It is covered.");
            return [...middle(), ({KIND})(control), control.matches("[data-run]")];
        }}""")
        record.kinds[number] = kind, is_in_a_run
        self.page.touchscreen.tap(x, y)
        if is_doubled:  # once before the computer can answer, and once after it has
            self.page.touchscreen.tap(x, y)
            self._let_pass(SECOND_HALF_MS)
            self.page.touchscreen.tap(x, y)
        self._choose(step.photos)
        self._let_pass(BETWEEN_TAPS_MS)

    def _choose(self, photos):
        deadline = time.monotonic() + 5
        while photos and not self.choosers and time.monotonic() < deadline:
            self.page.wait_for_timeout(20)
        files = [
            {"name": f"{n}.jpg", "mimeType": "image/jpeg", "buffer": text.encode()}
            for n, text in enumerate(photos)
        ]
        while self.choosers:
            self.choosers.pop().set_files(files)

    def _let_pass(self, milliseconds):
        self.page.evaluate(IDLE)
        self.page.clock.run_for(milliseconds)
        self.page.evaluate(IDLE)

    def _saved_games(self):
        texts = (Path(file).read_text("utf-8") for file in games_in(games_folder()))
        return [re.sub(r"(?m)^ *(id|begun-at): .*\n", "", text) for text in texts]

    def _page_shown(self):
        return self.page.locator("main").get_attribute("id")

    def lose_the_photos(self):
        self.page.route(PHOTOS, lambda route: route.abort())

    def let_the_photos_through(self):
        self.page.unroute(PHOTOS)
        self._poll()

    def lose_the_folder(self):
        shutil.rmtree(games_folder())

    def find_the_folder(self):
        games_folder().mkdir()
        self._poll()

    def _poll(self):
        self.page.evaluate("() => inTurn(() => refresh())")
        self._let_pass(BETWEEN_TAPS_MS)

    def restart(self):
        self.computer.restart()
        self._poll()

    def another_phone_deletes_the_game(self):
        """This phone hears of it only with its next photo."""
        self.computer.phone().tap("Season and earlier games", "Yes, delete it")


@contextmanager
def browser_and_link():
    with (
        tempfile.TemporaryDirectory() as home,
        pytest.MonkeyPatch.context() as patch,
        sync_playwright() as playwright,
    ):
        patch.setenv("KDSCORE_HOME", f"{home}/games")
        patch.setenv("XDG_CACHE_HOME", home)
        patch.setattr(SharedState, "look_for_slips", lambda _, game: game.entry.review())
        stub_the_reader(patch)
        listening = address.listen("127.0.0.1", 0)
        link = Link(*listening.getsockname(), "secret")
        Computer.app = app.make_app(None)
        server = Server(Guard(Computer.app, lambda: link), listening)
        context = launch(playwright).new_context(**PHONE, reduced_motion="reduce")
        context.route(re.compile("^https:"), lambda route: route.abort())
        context.clock.install(time=0)
        context.clock.pause_at(1)
        yield context, str(link)
        server.stop()


def sweep(name):
    """The faults, the number of taps that were doubled, and the evening as it was meant."""
    faults = []
    with browser_and_link() as (context, link):
        meant = Replay(context, link, EVENINGS[name]).play()
        doubled = [number for number, (_, is_in_a_run) in meant.kinds.items() if not is_in_a_run]
        for number in doubled:
            step = EVENINGS[name].steps[number]
            try:
                states = Replay(context, link, EVENINGS[name]).play(number).states
            except Exception as error:
                faults.append(f"{name}: after doubling {step}, it cannot go on: {error.__notes__}")
                continue
            if [games for games, _ in states.values()] != [
                games for games, _ in meant.states.values()
            ]:
                faults.append(f"{name}: doubling {step} changes a saved game")
            elif states[number][1] != meant.states[number][1]:
                faults.append(f"{name}: doubling {step} leads to another page")
    return faults, len(doubled), meant


def actions_of_the_app():
    routes = app.make_app(None).url_map.iter_rules()
    return {found[0] for each in routes if (found := re.search("do/.*", each.rule))}


def main():
    names = sys.argv[1:] or list(EVENINGS)
    with ProcessPoolExecutor(2) as pool:
        results = list(pool.map(sweep, names))
    faults = [fault for found, _, _ in results for fault in found]
    taps = [kind for _, _, meant in results for kind, _ in meant.kinds.values()]
    controls = actions_of_the_app() - WITHOUT_A_BUTTON
    controls = controls.union(*(meant.seen for _, _, meant in results))
    if not sys.argv[1:]:
        faults += [f"No evening uses: {kind}" for kind in sorted(controls - set(taps))]
    doubled = sum(count for _, count, _ in results)
    print(*faults, sep="\n")
    print(f"{len(names)} evenings, {len(taps)} taps on {len(set(taps))} kinds of control:", end=" ")
    print(f"{doubled} doubled, {len(taps) - doubled} that repeat on purpose, {len(faults)} faults.")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
