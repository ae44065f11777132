"""A photo reaches its game or is named on the screen, whatever happens on its way."""

import re
from threading import Event

import pytest
from playwright.sync_api import expect

from kdscore.games.folder import listed_games, read_game_file
from kdscore.phone import address
from kdscore.phone.guards import Guard
from kdscore.phone.link import Link, new_secret
from kdscore.phone.server import Server
from tests.phone.driver import SMALL
from tests.phone.test_browser import button

NAMES = ["Blue", "Green", "Pink"]
GALLERY = [
    "C W1 F @ 2026-03-06 18:00",
    "C L1 F @ 2026-03-06 18:01",
    "C M3 W @ 2026-03-08 11:00",
    "C G2 W @ 2026-03-08 11:01",
]
ACCIDENTS = ["cut", "restart", "restart with another link", "reload"]
IDLE = "async () => { for (const _ of [1, 2]) { await copying; await sending; await queue; } }"


class Served:
    """The page on the loopback address, with photos stubbed as text."""

    def __init__(self, computer):
        self.computer = computer
        self.stalls = False
        self.ended = Event()
        listening = address.listen("127.0.0.1", 0)
        self.link = Link(*listening.getsockname(), new_secret())
        self.server = Server(Guard(self.answer, lambda: self.link), listening)

    def answer(self, environ, start):
        body = b"".join(self.computer.app(environ, start))
        yield body[: len(body) // 2]
        if self.stalls and body and "HTTP_X_VERSION" in environ:
            self.stalls = False
            self.ended.wait(60)
        yield body[len(body) // 2 :]


@pytest.fixture
def served(start):
    running = Served(start(names=",".join(NAMES)))
    yield running
    running.ended.set()
    running.server.stop()


def file(name, text):
    return {"name": name, "mimeType": "image/jpeg", "buffer": text.encode()}


def take(page, name, text):
    page.get_by_label(f"kingdom of {name}").set_input_files(file("image.jpg", text))


def choose(page, texts):
    files = [file(f"{number}.jpg", text) for number, text in enumerate(texts)]
    page.locator("#gallery input").set_input_files(files)


def wait_until(page, is_so):
    for _ in range(1000):
        if is_so():
            return
        page.wait_for_timeout(20)
    pytest.fail("It did not happen.")


def saved():
    """Each game's kingdoms, with their owners."""
    games = [read_game_file(each) for each in listed_games()]
    return [
        [
            (p.name if p.named else "", "/".join(p.kingdom.lines()))
            for p in game.kingdoms
            if not p.is_waiting
        ]
        for game in games
    ]


class Accident:
    """It strikes the photo of this number, before or after the computer has taken it."""

    def __init__(self, page, served, kind, number, has_arrived):
        self.page, self.served, self.kind, self.has_arrived = page, served, kind, has_arrived
        self.to_go = number
        self.struck = None
        page.route("**/photo?*", self.on_a_photo)

    def on_a_photo(self, route):
        self.to_go -= 1
        if self.to_go == -1:
            self.struck = route
        else:
            route.continue_()

    def happen(self):
        wait_until(self.page, lambda: self.struck)
        if self.has_arrived:
            request = self.struck.request
            path = request.url.partition(self.served.link.secret)[2]
            self.served.computer.app.test_client().post(path, data=self.photo)
        if self.kind.startswith("restart"):
            self.served.computer.restart()
        if self.kind == "restart with another link":
            self.served.link = self.served.link._replace(secret=new_secret())
        if self.kind == "reload":
            self.page.evaluate("copying")
            self.page.reload()
        else:
            self.struck.abort()
        self.page.evaluate(IDLE)

    def recover(self):
        """Tap the first answer of every notice."""
        if self.kind == "restart with another link":
            button(self.page, "Send again").tap()
            expect(self.page.locator(".kept")).to_contain_text("the photo is kept here")
            self.page.goto(str(self.served.link))
        for _ in GALLERY:
            self.page.evaluate(IDLE)
            if self.page.locator(".kept").count():
                self.page.locator(".kept .answers button").first.tap()
        expect(self.page.locator(".kept")).to_have_count(0)


@pytest.mark.parametrize("has_arrived", [False, True])
@pytest.mark.parametrize("kind", ACCIDENTS)
@pytest.mark.parametrize("number", range(len(NAMES)))
def test_a_camera_evening(served, phone, number, kind, has_arrived):
    page = phone(str(served.link))
    accident = Accident(page, served, kind, number, has_arrived)
    photos = list(zip(NAMES, SMALL, strict=False))
    for index, (name, text) in enumerate(photos):
        take(page, name, text)
        if index == number:
            accident.photo = text
            accident.happen()
            is_saved = any(owner == name for game in saved() for owner, _ in game)
            assert is_saved or name in page.locator("#tray").inner_text()
            accident.recover()
        page.evaluate(IDLE)
    assert saved() == [photos]


@pytest.mark.parametrize("has_arrived", [False, True])
@pytest.mark.parametrize("kind", ACCIDENTS)
@pytest.mark.parametrize("number", range(len(GALLERY)))
def test_a_gallery_batch(served, phone, number, kind, has_arrived):
    page = phone(str(served.link))
    accident = Accident(page, served, kind, number, has_arrived)
    accident.photo = GALLERY[number]
    choose(page, GALLERY)
    accident.happen()
    grids = [("", text.partition(" @")[0]) for text in GALLERY]
    for index, grid in enumerate(grids):
        is_saved = any(grid in game for game in saved())
        assert is_saved or f"{index}.jpg" in page.locator("#tray").inner_text()
    accident.recover()
    page.wait_for_timeout(600)  # or it would be a double tap
    button(page, re.compile("^Yes, go on")).tap()
    expect(page.get_by_text("Whose kingdom is this?")).to_be_visible()
    assert saved() == [grids[:2], grids[2:]]


def test_a_kept_photo_can_be_saved_and_is_not_thrown_away_by_one_tap(served, phone):
    page = phone(str(served.link))
    page.route("**/photo?*", lambda route: route.abort())
    take(page, "Blue", SMALL[0])
    with page.expect_download() as download:
        button(page, "Save to the phone").tap()
    assert download.value.path().read_text() == SMALL[0]
    page.locator(".kept .close").tap()
    button(page, "Keep").tap()
    page.reload()
    expect(page.locator(".kept")).to_contain_text("Blue: The photo could not be sent")
    page.locator(".kept .close").tap()
    button(page, "Throw it away").tap()
    page.reload()
    page.evaluate(IDLE)
    expect(page.locator(".kept")).to_have_count(0)


def test_an_icon_on_ios_offers_no_download(served, phone):
    page = phone(str(served.link))
    page.add_init_script("navigator.standalone = true")
    page.reload()
    take(page, "Blue", "a cat")
    expect(page.get_by_text("Press and hold a picture")).to_be_visible()
    expect(page.get_by_text("Save to the phone")).to_be_hidden()


def test_a_photo_that_is_not_used_stays_named_until_its_retake(served, phone):
    page = phone(str(served.link))
    take(page, "Blue", "a cat")
    take(page, "Pink", "")
    page.evaluate(IDLE)
    page.reload()
    expect(page.locator(".kept")).to_contain_text(["Blue: No kingdom", "Pink: The photo did not"])
    take(page, "Blue", SMALL[0])
    expect(page.locator(".kept")).to_contain_text(["Pink"])
    expect(page.locator(".kept")).to_have_count(1)


def test_a_page_that_was_discarded_behind_the_camera_says_so(served, phone):
    page = phone(str(served.link))
    with page.expect_file_chooser():
        page.get_by_label("kingdom of Pink").tap()
    page.reload()
    expect(page.locator(".kept")).to_contain_text("Pink: The photo did not reach the page")


def test_photos_are_sent_by_a_browser_that_stores_nothing(served, phone):
    page = phone(str(served.link))
    page.add_init_script(
        """for (const name of ["indexedDB", "localStorage", "sessionStorage"])
            Object.defineProperty(window, name, { get() { throw new Error("refused") } })"""
    )
    page.reload()
    take(page, "Blue", SMALL[0])
    page.evaluate(IDLE)
    assert saved() == [[("Blue", SMALL[0])]]


def test_a_reply_that_stalls_halfway_ends_in_the_notice_and_polling_goes_on(served, phone):
    page = phone(str(served.link))
    served.stalls = True
    served.computer.table.note_a_change()
    page.evaluate("""() => new MutationObserver(() => (window.wasTold ||= !$("#offline").hidden))
        .observe($("#offline"), { attributes: true })""")
    wait_until(page, lambda: not served.stalls)
    served.computer.phone().score("Blue", 41)
    expect(page.get_by_text("41 points").first).to_be_visible()
    assert page.evaluate("window.wasTold")


def test_what_needs_an_answer_comes_into_view(served, phone):
    page = phone(str(served.link))
    take(page, "Blue", "C W1 F L L")
    expect(page.locator(".question h3")).to_be_in_viewport()
    page.locator("#gallery").scroll_into_view_if_needed()
    choose(page, [SMALL[1]])
    expect(page.get_by_text("Whose kingdom is this?")).to_be_in_viewport()
    page.wait_for_timeout(600)
    button(page, "Pink").tap()
    expect(page.locator(".question h3")).to_be_in_viewport()


def test_without_the_script_a_button_works_and_the_page_says_what_does_not(served, phone):
    served.computer.phone().score("Blue", 41)
    page = phone(str(served.link), java_script_enabled=False)
    expect(page.get_by_text("needs JavaScript")).to_be_visible()
    button(page, re.compile("Finish without")).tap()
    expect(page.locator("#winner")).to_contain_text("Blue scores 41")
