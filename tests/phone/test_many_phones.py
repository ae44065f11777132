"""A state machine: two phones tap at random through evenings, with drafts and restarts.

Its steps are drawn by weight. Hypothesis's own choice of rules seldom came to a saved correction.
"""

import os
import re
from collections import Counter
from datetime import datetime, timedelta
from functools import partial
from random import Random

import pytest
import time_machine

import kdscore
from kdscore.entry import scores
from kdscore.formats.files import read_files
from kdscore.formats.source import Source
from kdscore.games.folder import games_folder
from kdscore.phone.shared_state import SharedState
from tests.editor.driver import Editor
from tests.phone.driver import CUT_OFF, FRIDAY, SAVE, SETTINGS, SMALL, SUNDAY, Phone, words_of
from tests.phone.saved_games import files

PHOTOS = [*SMALL, "C W1 F L1 F", CUT_OFF, " & ".join(SMALL[:2]), "a table"]
TYPED = {
    "name": ["Green", "Blue", "<b>#1", "", "No"],
    "points": ["7", "3+4", "x", "12"],
    "date": ["2026-03-06", "0001-01-01"],
}
COMMON = ["Undo", "Redo", "Done", "Next game", "Open the last", SETTINGS, SAVE, "Cancel"]
SHOWING = "has_counted", "crown", "reveal"


def without_the_secret(text):
    return re.sub(r"(?m)^(result-shown|have-counted): .*\n", "", text)


def games_by_id():
    games = [read_files([Source(text)])[0] for text in files().values()]
    assert len({game.identity.id for game in games}) == len(games)
    with_texts = zip(games, files().values(), strict=True)
    return {game.identity.id: (game, text) for game, text in with_texts}


class Evenings:
    def __init__(self, computer, clock, random):
        self.computer, self.clock, self.random = computer, clock, random
        self.phones = [computer.phone(), computer.phone()]
        self.changed_a_complete_game = Counter()  # by action

    def step(self):
        weights = {
            self.tap_anything: 10,
            self.tap_a_common_button: 4,
            self.take_a_photo: 3,
            self.paint: 2,
            self.finish_the_current_game: 4,
            self.correct_a_score: 4,
            self.show_the_result_and_answer: 3,
            self.choose_from_the_gallery: 1,
            self.the_editor_saves_a_score: 0.5,
            self.touch_the_files: 1,
            self.time_passes: 1,
            self.restart: 1,
            Phone.look: 3,
        }
        (step,) = self.random.choices(list(weights), list(weights.values()))
        step(self.random.choice(self.phones))

    def only_changes(self, address, step, action=""):
        """Nothing but the game at that address changes, and a refusal changes nothing.

        A complete game changes only by an answer, a saved correction or the showing of its result.
        """
        before = games_by_id()
        phone = step()
        after = games_by_id()
        changed = {key for key in before if before[key] != after.get(key)}
        assert changed <= (set() if phone.error else {address})
        for key in (key for key in changed if before[key][0].is_finished):
            self.changed_a_complete_game[action] += 1
            assert action in ("answer", "settle_the_tie", "save_draft", "delete", *SHOWING)
            if action in SHOWING:
                assert without_the_secret(before[key][1]) == without_the_secret(after[key][1])

    def press(self, phone, control):
        form = control if control.name == "form" else control.find_parent("form")
        url = control.get("href") or form["action"]
        fields = form.select("input[name]:not([type=hidden])") if form else []
        names = [each["name"] for each in fields if each["name"] in TYPED]
        typed = {name: self.random.choice(TYPED[name]) for name in names}
        address = url.split("/")[2] if url.startswith("/games/") else None
        self.only_changes(address, lambda: phone.press(control, **typed), url.split("/")[-1])

    def tap_if_there(self, phone, *steps):
        for words in steps:
            controls = phone.page.select("button:not([disabled]), a")
            found = [c for c in controls if words in (c.get("aria-label") or words_of(c))]
            if found:
                self.press(phone, found[0])

    def tap_anything(self, phone):
        controls = phone.page.select("form button:not([disabled]), form:not(:has(button))")
        controls += phone.page.select("a[href^='/']:not([download], [tabindex], [aria-current])")
        self.press(phone, self.random.choice(controls))

    def tap_a_common_button(self, phone):
        self.tap_if_there(phone, self.random.choice(COMMON))

    def show_the_result_and_answer(self, phone):
        self.tap_if_there(phone.open("/"), "without counting", "Yes, show it", "is bigger")

    def take_a_photo(self, phone):
        if cameras := phone.page.select("input[type=file]"):
            url = self.random.choice(cameras)["data-url"]
            photo = self.random.choice(PHOTOS)
            self.only_changes(url.split("/")[2], lambda: phone.photograph("", photo, url))

    def paint(self, phone):
        for key in self.random.choice(["c", "cw1f", "l."]):
            if phone.page.select("#paint button:not([disabled])"):
                self.only_changes(phone.address, partial(phone.paint, key))

    def score(self, phone, name):
        if phone.page.select(".seat, [id^=card-]"):
            self.only_changes(phone.address, partial(phone.score, name, self.random.randint(1, 2)))
        self.tap_if_there(phone, "Yes, replace it")

    def finish_the_current_game(self, phone):
        self.tap_if_there(phone.open("/"), "Cancel", "Leave this kingdom out", "Next game")
        if phone.page.select(".seat") and self.random.random() < 0.3:
            self.tap_if_there(phone, SETTINGS, "Count first", "Done")
        for seat in phone.page.select(".seat h2 > span"):
            self.score(phone, words_of(seat))

    def correct_a_score(self, phone):
        for card in phone.open("/").page.select("[id^=card-] > h2")[:1]:
            self.score(phone, words_of(card.select("span")[-1]))
        self.tap_if_there(phone, self.random.choice([SAVE, SAVE, "Cancel", "nothing yet"]))

    def choose_from_the_gallery(self, phone):
        if phone.page.find(id="gallery"):
            # Each photo gets a new time, because the page refuses a photo that it already has.
            later = f":00.{self.random.randrange(10**6):06}"
            photos = [each + later for each in self.random.sample([*FRIDAY, SUNDAY[0]], 2)]
            self.only_changes(phone.address, partial(phone.choose, photos))

    def the_editor_saves_a_score(self, _):
        games = sorted(files())
        editor = Editor(games_folder() / self.random.choice(games))
        entry = editor.session.entry
        for player in entry.players[:1]:
            set_score = partial(entry.apply, scores.set_score, entry.household, player.name, "9")
            editor.controller.carry_out(set_score)
        assert sorted(files()) == games

    def touch_the_files(self, _):
        """Change the files' times, and check that no page changes, with or without a restart."""
        restarts = self.random.random() < 0.5

        def pages():
            if restarts:
                self.computer.restart()
            urls = "/", "/games/", *(f"/games/{address}/" for address in games_by_id())
            return [str(Phone(self.computer).open(url).open(url).page.main) for url in urls]

        before = pages()
        for file in sorted(games_folder().iterdir()):
            os.utime(file, (self.random.randrange(2 * 10**9),) * 2)
        assert pages() == before

    def time_passes(self, _):
        self.clock.shift(timedelta(hours=self.random.choice([1, 2, 20, -1])))

    def restart(self, _):
        before = files()
        self.computer.restart()
        assert files() == before

    def check_that_the_files_say_what_the_pages_say(self):
        for address, (game, text) in games_by_id().items():
            page = Phone(self.computer).open(f"/games/{address}/").page
            assert bool(page.select("#winner, #to-count")) == game.is_finished
            assert bool(page.select("[id^=unclaimed]")) == bool(game.unclaimed)
            if page.find(id="winner"):
                result = kdscore.judge(kdscore.loads(text))
                cards = page.select("[id^=card-] > h2")
                shown = [(words_of(c.select("span")[-1]), words_of(c.b).split()[0]) for c in cards]
                assert shown == [(each.name, str(each.score.total)) for each in result.ranked]
            elif not page.select("#to-count"):
                seats = [(words_of(s.h2.span), not s.select("a b")) for s in page.select(".seat")]
                assert seats == [(each.name, each.unfinished) for each in game.players]


@pytest.mark.parametrize("seed", range(int(os.environ.get("KDSCORE_EVENINGS", "6"))))
def test_a_tap_changes_only_its_own_game_and_no_finished_game_unasked(start, monkeypatch, seed):
    # The guesses of a search are buttons, so a tap must not depend on how fast a thread is.
    monkeypatch.setattr(SharedState, "look_for_slips", lambda _, game: game.entry.review())
    with time_machine.travel(datetime(2026, 3, 20, 22, 30)) as clock:
        evenings = Evenings(start(names="Blue,Pink"), clock, Random(seed))
        for number in range(120):
            evenings.step()
            if number % 5 == 0:
                evenings.check_that_the_files_say_what_the_pages_say()
    assert evenings.changed_a_complete_game
