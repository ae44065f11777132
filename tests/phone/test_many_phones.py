"""Three phones tap at random through several evenings, with undo, restarts and a second writer."""

import itertools
import os
import re
import tempfile
from datetime import datetime, timedelta
from functools import partial

import time_machine
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

import kdscore
from kdscore.formats.contents import NO_OPTIONS
from kdscore.formats.files import read_files
from kdscore.formats.source import Source
from kdscore.games.folder import delete_game, games_folder
from kdscore.games.tonight import find_offers
from kdscore.phone.evening import Evening
from kdscore.phone.open_games import OpenGames
from kdscore.phone.table import Table
from tests.editor.test_editor import Table as Editor
from tests.phone.driver import CUT_OFF, SMALL, Computer, Phone, files, stub_the_reader, words_of
from tests.phone.test_gallery import FRIDAY, SUNDAY, chosen

PHONES, ANY = st.integers(0, 2), st.integers(0, 999)
PHOTOS = st.sampled_from([*SMALL, "C W1 F L1 F", CUT_OFF, " & ".join(SMALL[:2]), "a table"])
TYPED = st.fixed_dictionaries(
    {
        "name": st.sampled_from(["Green", "Blue", "<b>#1", "", "No"]),
        "points": st.sampled_from(["7", "3+4", "x", "12"]),
        "date": st.sampled_from(["2026-03-06", "0001-01-01"]),
    }
)


def games_by_id():
    games = [read_files([Source(text)])[0] for text in files().values()]
    assert len({game.id for game in games}) == len(games)
    return {game.id: (game, text) for game, text in zip(games, files().values(), strict=True)}


class Evenings(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.travel = time_machine.travel(datetime(2026, 3, 20, 22, 30))  # pages depend on the day
        self.clock = self.travel.start()
        self.batches = itertools.count()
        self.folder = tempfile.TemporaryDirectory()
        os.environ["KDSCORE_HOME"] = self.folder.name
        self.computer = Computer(names="Blue,Pink")
        self.phones = [self.computer.phone() for _ in range(3)]

    def teardown(self):
        self.computer.close()
        self.folder.cleanup()
        self.travel.stop()

    def only_changes(self, address, step):
        """Nothing but the game at that address changes, and a refusal changes nothing."""
        before = games_by_id()
        phone = step()
        after = games_by_id()
        changed = {key for key in before | after if before.get(key) != after.get(key)}
        assert changed <= (set() if phone.error else {address})

    def press(self, phone, control, typed):
        form = control if control.name == "form" else control.find_parent("form")
        url = control.get("href") or control.get("formaction") or form["action"]
        fields = {each["name"] for each in form.select("input[name]")} if form else set()
        fields -= {each["name"] for each in form.select("[type=hidden]")} if form else set()
        typed = {name: text for name, text in typed.items() if name in fields}
        if re.search("_the_next|divide|next_photos", url):  # these name another game
            phone.press(control, **typed)
        else:
            address = url.split("/")[2] if url.startswith("/games/") else None
            self.only_changes(address, lambda: phone.press(control, **typed))

    @rule(who=PHONES, index=ANY, typed=TYPED)
    def tap_anything(self, who, index, typed):
        phone = self.phones[who]
        controls = phone.page.select("form button:not([disabled]), form:not(:has(button))")
        controls += phone.page.select("a[href^='/']:not([download], [tabindex], [aria-current])")
        self.press(phone, controls[index % len(controls)], typed)

    @rule(who=PHONES, words=st.sampled_from(["Undo", "Redo", "Done", "Next game", "Open the last"]))
    def tap_a_common_button(self, who, words):
        phone = self.phones[who]
        for control in phone.page.select("button:not([disabled]), a"):
            if words in (control.get("aria-label") or words_of(control)):
                self.press(phone, control, {})
                return

    @rule(who=PHONES, index=ANY, photo=PHOTOS)
    def take_a_photo(self, who, index, photo):
        phone = self.phones[who]
        if cameras := phone.page.select("input[type=file]"):
            url = cameras[index % len(cameras)]["data-url"]
            address = url.split("/")[2]
            self.only_changes(address, lambda: phone.photograph("", photo, url))

    @rule(who=PHONES, keys=st.sampled_from(["c", "cw1f", "l."]))
    def paint(self, who, keys):
        phone = self.phones[who]
        for key in keys:
            if phone.page.select("#paint button:not([disabled])"):
                self.only_changes(phone.address, lambda key=key: phone.paint(key))

    @rule(who=PHONES, points=st.integers(0, 3))
    def finish_the_current_game_and_go_on(self, who, points):
        phone = self.phones[who].open("/")
        for seat in phone.page.select(".seat h2 > span"):
            self.only_changes(phone.address, lambda s=seat: phone.score(words_of(s), points))
            if phone.page.find(id="ask"):
                self.only_changes(phone.address, lambda: phone.tap("Yes, replace it"))
        if "Next game" in phone.text and points:
            self.only_changes(None, lambda: phone.tap("Next game"))

    @rule(who=PHONES)
    def look(self, who):
        self.phones[who].look()

    @rule(who=PHONES, index=ANY)
    def sit_out_or_come_back(self, who, index):
        phone = self.phones[who].open("/")
        phone.open(f"/games/{phone.address}/settings")
        controls = phone.page.select(".chips button, form[action*='/remove'] button")
        if controls:
            self.press(phone, controls[index % len(controls)], {})

    @rule(who=PHONES)
    def choose_two_games_from_the_gallery(self, who):
        phone = self.phones[who].open("/")
        if phone.page.find(id="gallery"):
            later = f":00.{next(self.batches):06}"  # or the page would know these photos
            chosen(phone, [each + later for each in FRIDAY[:2] + SUNDAY[:2]]).tap("Yes, go on")

    @rule(hours=st.sampled_from([1, 1, 2, 20]))
    def time_passes(self, hours):
        self.clock.shift(timedelta(hours=hours))

    @rule(index=ANY, points=st.integers(0, 9))
    def the_editor_saves_a_score(self, index, points):
        if games := sorted(files()):
            editor = Editor(games_folder() / games[index % len(games)])
            for player in editor.session.entry.players[:1]:
                score = partial(editor.session.entry.set_score, player.name, str(points))
                editor.controller.carry_out(score)
            assert sorted(files()) == games

    @rule()
    def the_editor_and_the_phone_begin_the_same_game(self):
        editor = Editor(None)
        if not editor.controller.offers.last:
            return
        evening = Evening(OpenGames(), None, NO_OPTIONS, [])
        evening.offers = find_offers()
        on_the_phone = evening._blank_game().entry.contents
        in_the_editor = editor.press("ctrl+l").session.entry.contents
        delete_game(editor.session.saved.file)
        assert in_the_editor._replace(id="", entering=None) == on_the_phone._replace(id="")

    @rule()
    def restart(self):
        before = files()
        self.computer.restart()
        assert files() == before

    @invariant()
    def the_files_say_what_the_pages_say(self):
        assert not any(name.startswith(".") for name in os.listdir(games_folder()))  # noqa: PTH208
        for address, (game, text) in games_by_id().items():
            page = Phone(self.computer).open(f"/games/{address}/?earlier=1").page
            assert bool(page.select("#winner, #to-count")) == game.is_finished
            assert bool(page.select("[id^=unclaimed], #divide")) == bool(game.unclaimed)
            if page.find(id="winner"):
                result = kdscore.judge(kdscore.loads(text))
                cards = page.select("[id^=card-] > h2")
                shown = [(words_of(c.select("span")[-1]), words_of(c.b).split()[0]) for c in cards]
                assert shown == [(each.name, str(each.score.total)) for each in result.ranked]
            elif not page.select("#divide, #to-count"):
                seats = [(words_of(s.h2.span), not s.select("a b")) for s in page.select(".seat")]
                assert seats == [(each.name, each.unfinished) for each in game.players]


def test_the_files_say_what_the_pages_say_and_a_tap_changes_only_its_own_game(monkeypatch):
    stub_the_reader(monkeypatch)
    # The guesses of a search are buttons, so a tap must not depend on how fast a thread is.
    monkeypatch.setattr(Table, "look_for_slips", lambda _, game: game.entry.review())
    unshrunk = settings(stateful_step_count=30, phases=[Phase.generate])  # shrinking takes minutes
    run_state_machine_as_test(Evenings, settings=unshrunk)
