"""A photo ends in its saved game or on the phone, whatever happens on its way."""

import re
from threading import Event

import pytest
from playwright.sync_api import expect

from kdscore.games import saved_game
from kdscore.games.folder import listed_games, read_game_file
from kdscore.model.errors import SaveError
from kdscore.phone import address, photo_route
from kdscore.phone.guards import Guard
from kdscore.phone.link import Link, new_secret
from kdscore.phone.server import Server
from tests.phone.browser_steps import button
from tests.phone.conftest import IDLE, PHOTOS
from tests.phone.driver import FRIDAY, SMALL, SUNDAY
from tests.phone.saved_games import games

NAMES = ["Blue", "Green", "Pink"]
ACCIDENTS = ["cut", "restart", "restart with another link", "reload"]
KEPT = "The photo is kept here"


class Served:
    """The page on the loopback address, with photos stubbed as text."""

    def __init__(self, computer):
        self.computer = computer
        self.stalls = False
        self.accident = None
        self.ended = Event()
        listening = address.listen("127.0.0.1", 0)
        self.link = Link(*listening.getsockname(), new_secret())
        self.server = Server(Guard(self.answer, lambda: self.link), listening)

    def answer(self, environ, start):
        if self.accident and self.accident.strikes(environ):
            if self.accident.has_arrived:
                self.computer.app(environ, lambda *_: None).close()
            self.accident.is_under_way = True
            self.accident.is_over.wait(60)
            start("200 OK", [("Content-Length", "9")])
            yield b"{"  # and the connection closes
            return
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
    """It cuts one request of a photo's way, before or after the computer has carried it out."""

    def __init__(self, served, kind, number, has_arrived):
        self.served, self.kind, self.has_arrived = served, kind, has_arrived
        self.to_go = number
        self.is_under_way = False
        self.is_over = Event()
        served.accident = self

    def strikes(self, environ):
        if not PHOTOS.search(f"{environ['PATH_INFO']}?"):
            return False
        self.to_go -= 1
        return self.to_go == -1

    def happen(self, page, names):
        """While the computer is away, the phone must show each photo, unless its game has it."""
        wait_until(page, lambda: self.is_under_way)
        page.route(PHOTOS, lambda route: route.abort())
        if self.kind.startswith("restart"):
            self.served.computer.restart()
        if self.kind == "reload":
            page.evaluate("storing")
            page.reload()
        self.is_over.set()
        expect(page.locator(".kept")).to_contain_text(f"{', '.join(names)}: {KEPT}")
        expect(page.locator(".kept img")).to_have_count(len(names))
        if self.kind == "restart with another link":
            self.served.link = self.served.link._replace(secret=new_secret())
        page.unroute(PHOTOS)
        if self.kind == "restart with another link":
            page.evaluate("sendWhatWaits()")
            expect(page.locator(".kept")).to_contain_text("scan the code")
            page.goto(str(self.served.link))
        page.evaluate("sendWhatWaits()")  # as it would in a few seconds
        wait_until(page, lambda: not on_the_phone(page))


def on_the_phone(page):
    """The names of the photos that would be there after a reload."""
    page.evaluate(IDLE)
    return page.evaluate("storedPhotos().map((each) => each.name)")


def lose_the_computer(page):
    page.context.set_offline(True)


def find_the_computer(page):
    page.context.set_offline(False)
    wait_until(page, lambda: not page.locator(".kept").count())
    page.evaluate(IDLE)


@pytest.mark.parametrize("has_arrived", [False, True])
@pytest.mark.parametrize("kind", ACCIDENTS)
@pytest.mark.parametrize("step", range(2 * len(NAMES)))  # each photo is read, and then used
def test_a_lost_connection_loses_and_doubles_no_camera_photo(
    served, phone, step, kind, has_arrived
):
    page = phone(str(served.link))
    accident = Accident(served, kind, step, has_arrived)
    photos = list(zip(NAMES, SMALL, strict=False))
    for index, (name, text) in enumerate(photos):
        take(page, name, text)
        if index == step // 2:
            accident.happen(page, [name])
        page.evaluate(IDLE)
    assert (saved(), on_the_phone(page), page.locator("#draft").count()) == ([photos], [], 0)


@pytest.mark.parametrize("has_arrived", [False, True])
@pytest.mark.parametrize("kind", ACCIDENTS)
@pytest.mark.parametrize("step", range(len(NAMES) + 1))  # each is read, and then all are used
def test_a_lost_connection_loses_and_doubles_no_gallery_photo(
    served, phone, step, kind, has_arrived
):
    page = phone(str(served.link))
    accident = Accident(served, kind, step, has_arrived)
    choose(page, FRIDAY[:3])
    accident.happen(page, ["0.jpg", "1.jpg", "2.jpg"])
    expect(page.get_by_text("3 to go")).to_be_visible()
    assert saved() == [[("", grid) for grid in SMALL[:3]]]
    assert games()[0][0] == "2026-03-06"


def test_a_kept_photo_is_sent_on_reconnecting_and_a_retake_replaces_the_first(served, phone):
    page = phone(str(served.link))
    lose_the_computer(page)
    for name, text in ("Blue", SMALL[0]), ("Pink", SMALL[1]), ("Blue", SMALL[2]):
        take(page, name, text)
    assert on_the_phone(page) == ["Pink", "Blue"]
    find_the_computer(page)
    assert (saved(), on_the_phone(page)) == ([[("Blue", SMALL[2]), ("Pink", SMALL[1])]], [])


def test_a_retake_in_another_tab_replaces_the_first(served, phone):
    page = phone(str(served.link))
    other_tab = page.context.new_page()
    other_tab.goto(str(served.link))
    lose_the_computer(page)
    take(page, "Blue", SMALL[0])
    expect(page.locator(".kept")).to_be_visible()
    take(other_tab, "Blue", SMALL[2])
    expect(page.locator(".kept")).to_have_count(0)
    find_the_computer(other_tab)
    assert saved() == [[("Blue", SMALL[2])]]


@pytest.mark.parametrize("restarts", [False, True])
def test_a_photo_is_kept_until_its_game_is_saved(served, phone, monkeypatch, restarts):
    def full_disk(file, *_):
        raise SaveError(file, "the disk is full", "")

    page = phone(str(served.link))
    with monkeypatch.context() as patch:
        patch.setattr(saved_game, "save_file", full_disk)
        take(page, "Blue", SMALL[0])
        expect(page.locator(".kept")).to_contain_text("until the game is saved")
        assert (saved(), on_the_phone(page)) == ([[]], ["Blue"])
        if restarts:
            served.computer.restart()
    wait_until(page, lambda: not on_the_phone(page))
    assert saved() == [[("Blue", SMALL[0])]]


def finish(served):
    return served.computer.phone().score("Blue", 1).score("Green", 2).score("Pink", 3)


def retake_in_a_draft(served, phone):
    finish(served)
    page = phone(str(served.link))
    page.get_by_role("link", name="Correct Blue").tap()
    take(page, "Blue", SMALL[2])
    expect(page.locator("#draft")).to_contain_text("Blue 3")
    page.wait_for_timeout(600)  # a quicker tap would be ignored as a stray tap
    return page


def test_a_photo_in_a_draft_is_kept_through_a_restart_until_the_draft_is_saved(served, phone):
    page = retake_in_a_draft(served, phone)
    served.computer.restart()
    expect(page.locator("#lost-draft")).to_be_visible()
    expect(page.locator("#draft")).to_contain_text("Blue 3")
    assert (games()[0][1], on_the_phone(page)) == ([0, 0, 0], ["Blue"])
    page.wait_for_timeout(600)
    button(page, "Save the correction").tap()
    wait_until(page, lambda: not on_the_phone(page))
    assert games()[0][1] == [3, 0, 0]


def test_the_photo_of_a_cancelled_draft_waits_for_a_person(served, phone):
    page = retake_in_a_draft(served, phone)
    button(page, "Cancel").tap()
    expect(page.locator(".kept")).to_contain_text("ended without this photo")
    served.computer.restart()
    page.reload()
    assert (on_the_phone(page), page.locator("#draft").count()) == (["Blue"], 0)
    button(page, "Use it again").tap()
    expect(page.locator("#draft")).to_contain_text("Blue 3")


def test_a_photo_that_has_waited_opens_a_draft_of_its_own_complete_game(served, phone):
    page = phone(str(served.link))
    own_game = page.url
    lose_the_computer(page)
    take(page, "Blue", SMALL[2])
    page.evaluate(IDLE)
    page.goto("about:blank")
    finish(served).tap("Next game")
    page.context.set_offline(False)
    page.goto(str(served.link))
    expect(page.get_by_text("It was taken for Blue")).to_be_visible()
    assert (page.url, page.locator("#draft").count()) == (own_game, 1)
    assert [kingdoms for _, kingdoms in games()] == [[0, 0, 0], [0, 0, 0]]


def test_the_notice_of_a_failed_photo_ends_when_the_next_game_begins(served, phone):
    page = phone(str(served.link))
    take(page, "Blue", "a cat")
    finish(served)
    expect(page.locator("#winner")).to_be_visible()
    expect(page.locator(".kept")).to_contain_text("Blue: No kingdom")
    page.wait_for_timeout(600)
    button(page, "Next game").tap()
    expect(page.locator(".seat")).to_have_count(3)
    assert (page.locator(".kept").count(), on_the_phone(page)) == (0, [])


def test_photos_of_two_days_share_a_notice_that_ends_with_the_next_choice(served, phone):
    page = phone(str(served.link))
    choose(page, [*FRIDAY[:3], *SUNDAY])
    expect(page.locator(".kept")).to_contain_text("0.jpg +6: These photos are of different days")
    choose(page, SUNDAY[:3])
    expect(page.get_by_text("3 to go")).to_be_visible()
    assert (page.locator(".kept").count(), on_the_phone(page)) == (0, [])


def test_a_photo_on_which_the_computer_fails_is_sent_again_only_by_a_tap(
    served, phone, monkeypatch
):
    page = phone(str(served.link))
    with monkeypatch.context() as patch:
        patch.setattr(served.computer.app, "testing", False)
        patch.setattr(photo_route, "read_photo", None)
        take(page, "Blue", SMALL[0])
        expect(page.locator(".kept")).to_contain_text("Something went wrong")
    page.reload()
    assert on_the_phone(page) == ["Blue"]
    button(page, "Send again").tap()
    assert (on_the_phone(page), saved()) == ([], [[("Blue", SMALL[0])]])


def test_each_kept_photo_has_its_own_link_and_none_is_thrown_away_by_one_tap(served, phone):
    page = phone(str(served.link))
    page.route(PHOTOS, lambda route: route.abort())
    take(page, "Blue", SMALL[0])
    take(page, "Pink", SMALL[1])
    for name, text in ("Blue", SMALL[0]), ("Pink", SMALL[1]):
        page.wait_for_timeout(600)
        with page.expect_download() as download:
            page.locator(f"a[download='{name}.jpeg']").tap()
        assert download.value.path().read_text() == text
    page.locator(".kept .close").tap()
    button(page, "Keep").tap()
    page.reload()
    expect(page.locator(".kept")).to_contain_text(f"Blue, Pink: {KEPT}")
    page.locator(".kept .close").tap()
    button(page, "Throw it away").tap()
    assert on_the_phone(page) == []


def test_a_photo_is_stored_after_the_browser_has_closed_its_database(served, phone):
    page = phone(str(served.link))
    take(page, "Blue", SMALL[0])
    page.evaluate(IDLE)
    page.evaluate("database.then((each) => each.close())")
    page.route(PHOTOS, lambda route: route.abort())
    take(page, "Pink", SMALL[1])
    page.evaluate(IDLE)
    page.reload()
    page.unroute(PHOTOS)
    wait_until(page, lambda: not on_the_phone(page))
    assert saved() == [[("Blue", SMALL[0]), ("Pink", SMALL[1])]]


def test_a_database_that_never_answers_holds_no_photo_up_and_the_page_says_so(served, phone):
    page = phone(str(served.link))
    page.evaluate("() => { indexedDB.open = () => ({}) }")
    take(page, "Blue", SMALL[0])
    expect(page.get_by_text("1 point").first).to_be_visible(timeout=4000)
    page.route(PHOTOS, lambda route: route.abort())
    page.evaluate("() => { indexedDB.open = null }")
    take(page, "Pink", SMALL[1])
    expect(page.locator(".kept")).to_contain_text("could not store it")


def test_a_photo_that_the_last_release_kept_is_sent(served, phone):
    page = phone(str(served.link))
    page.evaluate(
        """async (grid) => {
            const url = withoutTheSecret($("[data-player=Blue]").dataset.url);
            const notice = { text: "The photo could not be sent. It is kept here." };
            const photo = { id: "1-2-3", chosenAt: 1, url, player: "Blue", name: "Blue", notice };
            localStorage.setItem("photo-1-2-3", JSON.stringify(photo));
            await inTheDatabase((store) => store.put(new Blob([grid]), photo.id));
        }""",
        SMALL[0],
    )
    page.reload()
    assert (on_the_phone(page), saved()) == ([], [[("Blue", SMALL[0])]])


def test_the_home_screen_app_on_ios_offers_no_download(served, phone):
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


def test_a_page_that_is_reloaded_behind_the_camera_reports_the_lost_photo(served, phone):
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
    served.computer.shared.note_a_change()
    page.evaluate("""() => new MutationObserver(() => (window.wasTold ||= !$("#offline").hidden))
        .observe($("#offline"), { attributes: true })""")
    wait_until(page, lambda: not served.stalls)
    served.computer.phone().score("Blue", 41)
    expect(page.get_by_text("41 points").first).to_be_visible()
    assert page.evaluate("window.wasTold")


def test_a_question_scrolls_into_view(served, phone):
    page = phone(str(served.link))
    take(page, "Blue", "C W1 F L L")
    expect(page.locator(".question h3")).to_be_in_viewport()
    page.locator("#gallery").scroll_into_view_if_needed()
    choose(page, [SMALL[1]])
    expect(page.get_by_text("Whose kingdom is this?")).to_be_in_viewport()
    page.wait_for_timeout(600)
    button(page, "Pink").tap()
    expect(page.locator(".question h3")).to_be_in_viewport()


def test_without_javascript_a_button_works_and_the_page_asks_for_javascript(served, phone):
    served.computer.phone().score("Blue", 41)
    page = phone(str(served.link), java_script_enabled=False)
    expect(page.get_by_text("needs JavaScript")).to_be_visible()
    button(page, re.compile("Finish without")).tap()
    expect(page.locator("#winner")).to_contain_text("Blue scores 41")
