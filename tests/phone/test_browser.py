"""Games played in Chromium at a phone's size. The photos are made from our own drawing."""

import json
import re
from datetime import date
from urllib.parse import parse_qs, urlsplit

from PIL import Image, ImageDraw
from playwright.sync_api import expect

import kdscore
from kdscore.games.folder import games_folder, games_in
from tests.helpers import posix_only
from tests.phone.browser_steps import DRAWING, button, by_hand, paint, photograph


def saved():
    return kdscore.judge(
        kdscore.load(min(games_folder().glob("*.yaml"), key=lambda f: len(f.name)))
    )


def test_a_photographed_game_takes_one_tap_a_photo(serve, phone, run):
    server = serve("--names", "Blue,Pink")
    page = phone(server.link)
    by_hand(page, "Pink", "3+4")
    photograph(page, "Blue")
    expect(page.locator("#winner")).to_contain_text("Blue wins")
    expect(page.get_by_label("The photo", exact=True)).to_be_visible()
    page.locator("button.sum").first.tap()
    expect(page.locator(".light:visible")).to_have_count(1)
    assert run("season", "--json").json["games"] == 1
    button(page, "Next game").tap()
    expect(page.locator(".seat h2")).to_have_text(["Blue", "Pink"])
    assert re.search(r"Connected.*Pink: 7 points.*1st Blue", server.stop())
    assert server.process.returncode == 0


def test_a_doubt_shows_its_piece_of_the_photo_and_is_corrected(serve, phone, tmp_path):
    picture = Image.open(DRAWING).convert("RGB")
    x, y = picture.width * 0.37, picture.height * 0.5
    ImageDraw.Draw(picture).ellipse((x - 30, y - 30, x + 30, y + 30), "#e0407f")
    picture.save(tmp_path / "hidden.png")
    page = phone(serve("--names", "Blue").link)
    photograph(page, "Blue", tmp_path / "hidden.png")
    expect(page.locator(".problem .photo").first).to_be_visible()
    page.get_by_role("link", name="Correct it").first.tap()
    (row, column), *_ = saved().players[0].player.reading.doubts[0].cells
    button(page, "swamp").tap()
    expect(page.get_by_label(f"row {row}, column {column}: swamp")).to_be_visible()
    button(page, "Save the correction").tap()
    expect(page.get_by_text("The correction is saved")).to_be_visible()
    assert all((row, column) not in each.cells for each in saved().players[0].player.reading.doubts)


def test_another_reading_is_a_picture_to_tap(serve, phone, tmp_path):
    doubt = "{reason: close-call, cells: [[1, 2]], readings: [[[1, 2, W1]]]}"
    (file := tmp_path / "a.yaml").write_text(
        f"players: {{Blue: {{kingdom: C W F, unsure: [{doubt}]}}}}"
    )
    page = phone(serve(file).link)
    page.locator(".choice:has(svg)", has_text="wheat with 1 crown").tap()
    expect(page.locator("#winner")).to_contain_text("The kingdom can be built by the rules")
    assert kdscore.load(file).players[0].kingdom.lines() == ["C W1 F"]


def test_a_misplay_is_taken_off_and_undo_brings_it_back(serve, phone):
    page = phone(serve("--names", "Blue").link)
    paint(page, "Blue", "cw1fll")
    button(page, "Done").tap()
    expect(page.locator(".problem")).to_contain_text("this is a misplay")
    button(page, re.compile("Take off")).tap()
    expect(page.locator("#winner")).to_contain_text("the result stands")
    button(page, "Undo").tap()
    expect(page.locator("#winner")).to_contain_text("provisional")
    assert saved().players[0].kingdom.lines() == ["C W1 F L L"]


def test_a_tie_shows_the_two_territories_or_asks_about_them(serve, phone, tmp_path):
    (file := tmp_path / "a.txt").write_text("Blue: C W1 F\nPink: cl1f/.g./.g.")
    page = phone(serve(file).link)
    expect(page.locator("#winner figcaption")).to_have_text(["Pink2 squares", "Blue1 square"])
    button(page, "Next game").tap()
    by_hand(page, "Blue", "41")
    by_hand(page, "Pink", "41")
    button(page, "Pink's is bigger").tap()
    expect(page.locator("#winner h2")).to_have_text("Pink")


def test_a_queendomino_kingdom_with_a_building_and_coins_is_entered_by_taps(serve, phone):
    page = phone(serve("--names", "Blue", "--queendomino").link)
    paint(page, "Blue", "ct")
    button(page, re.compile("^5-point building")).tap()
    button(page, "forest").tap()
    button(page, "Done").tap()
    expect(page.get_by_text("stops in the middle of row 1")).to_be_visible()
    button(page, re.compile("^The rest are holes")).tap()
    expect(page.get_by_text("What else does Blue have?")).to_be_visible()
    page.get_by_label("Coins").fill("7")
    button(page, "Done").tap()
    expect(page.locator("#winner")).to_contain_text("Blue scores 7 points")


def test_two_phones_work_at_once(serve, phone):
    link = serve("--names", "Blue,Pink").link
    one, other = phone(link), phone(link)
    paint(one, "Blue", "cw1")
    one.get_by_label("counted by hand").fill("12")
    other.get_by_label("Players and rules").tap()
    other.get_by_label("Rename Blue").fill("<b>Green")
    other.get_by_role("link", name="Done").tap()
    photograph(other, "Pink")
    expect(other.locator(".seat").last).to_contain_text("points")
    expect(one.locator("h1")).to_contain_text("<b>Green")
    expect(one.get_by_label("counted by hand")).to_have_value("12")
    one.get_by_label("counted by hand").clear()
    button(one, "forest").tap()
    button(one, "Done").tap()
    button(one, re.compile("^The rest are holes")).tap()
    expect(other.locator("#winner")).to_contain_text("Pink wins")
    assert saved().players[0].kingdom.lines() == ["C W1 F . ."]


def test_a_photo_is_sent_again_after_the_connection_drops(serve, phone):
    page = phone(serve("--names", "Blue").link)
    page.context.set_offline(True)
    photograph(page, "Blue")
    expect(page.get_by_text("No connection")).to_be_visible()
    expect(page.get_by_text("The photo is kept here")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator("#winner")).to_be_visible()


def test_the_gallery_asks_whose_each_kingdom_is(serve, phone):
    page = phone(serve("--names", "Blue,Pink").link)
    page.get_by_label("from the gallery").set_input_files([DRAWING, DRAWING])
    button(page, "Use it again").tap()
    expect(page.get_by_text("2 to go")).to_be_visible()
    button(page, "Pink").dblclick()
    expect(button(page, "Pink")).to_be_disabled()
    button(page, re.compile("Undo")).tap()
    expect(page.get_by_text("2 to go")).to_be_visible()
    button(page, "Redo").tap()
    expect(button(page, "Pink")).to_be_disabled()
    page.wait_for_timeout(500)  # a quicker tap would be a double tap
    button(page, "Blue").tap()
    expect(page.locator(".problem").first).to_contain_text("have the same kingdom")


def test_the_result_is_shared_and_an_earlier_game_reopened(serve, phone):
    (games_folder() / "a.yaml").write_text("date: 2026-03-06\nplayers: {Blue: 9, Pink&Co: 50}")
    page = phone(link := serve().link)
    page.get_by_label("Season and earlier games").tap()
    expect(page.get_by_text("Pink&Co leads after 1 game")).to_be_visible()
    page.locator("summary", has_text="2026-03-06").tap()
    page.get_by_label("Date").fill("2026-03-07")
    button(page, "Change").tap()
    button(page, "Save the correction").tap()
    expect(page.locator("#date")).to_have_text("The game of 2026-03-07")
    page.get_by_text("Share the result").tap()
    (picture := page.get_by_alt_text("The score sheet")).scroll_into_view_if_needed()
    expect(picture).to_have_js_property("naturalWidth", 1080)
    address = page.get_by_role("link", name="BG Stats").get_attribute("href")
    play = json.loads(parse_qs(urlsplit(address).query)["data"][0])
    assert [(each["name"], each["winner"]) for each in play["players"]] == [
        ("Blue", False),
        ("Pink&Co", True),
    ]
    assert (play["playDate"][:8], play["game"]["bggId"]) == ("2026-03-", 204583)
    assert link.split("/")[-2] not in address
    page.get_by_label("Season and earlier games").tap()
    for words in "2026-03-07", "Delete it", "Yes, delete it":
        page.get_by_text(words).first.tap()
    expect(page.get_by_text("No game counts yet")).to_be_visible()
    page.get_by_label("Back to the game").tap()
    expect(page.locator(".seat h2")).to_have_text(["Blue", "Green", "Pink", "Yellow"])


def test_two_phones_differ_in_language_and_german_fits(serve, phone):
    link = serve("--queendomino").link
    german, french = phone(link, locale="de-AT"), phone(link, locale="fr-FR")
    expect(french.get_by_role("link", name="Saisir à la main Grün")).to_be_visible()
    game = german.url
    for path in "", "player?name=Blau", "settings", "../":
        german.goto(game + path)
        assert german.evaluate(
            "[document.documentElement.lang, document.documentElement.scrollWidth]"
        ) == ["de", 360]


@posix_only
def test_a_bookmarked_page_works_after_a_kill_and_on_the_next_day(serve, phone):
    server = serve("--stay", "--names", "Blue,Pink", TZ="<-12>12")
    page = phone(server.link)
    bookmark = page.url
    by_hand(page, "Pink", "7")
    expect(page.get_by_text("7 points")).to_be_visible()
    server.process.kill()
    photograph(page, "Blue")
    expect(page.get_by_text("The photo is kept here")).to_be_visible()
    server = serve("--stay", TZ="<-12>12")
    expect(page.get_by_text("No connection")).to_be_hidden()
    expect(page.locator("#winner")).to_contain_text("Blue wins")
    server.process.kill()
    serve("--stay", TZ="<+12>-12")  # in this zone it is a day later
    page = phone(bookmark)
    button(page, "Next game").tap()
    by_hand(page, "Blue", "1")
    by_hand(page, "Pink", "2")
    expect(page.locator("#winner")).to_contain_text("Pink wins")
    one, other = (date.fromisoformat(kdscore.load(f).date) for f in games_in(games_folder()))
    assert (other - one).days == 1


def test_the_gallery_sends_dated_photos_and_names_a_failed_photo(serve, phone, tmp_path):
    for minute in 6, 8:
        exif = Image.Exif()
        exif.get_ifd(0x8769)[0x9003] = f"2026:03:06 18:0{minute}:05"
        picture = Image.open(DRAWING).convert("RGB")
        picture.resize((2400, 2400 * picture.height // picture.width)).save(
            tmp_path / f"{minute}.jpg", exif=exif
        )
    (tmp_path / "7.jpg").write_text("no photo")
    page = phone(serve().link)
    page.get_by_label("from the gallery").set_input_files(sorted(tmp_path.iterdir(), reverse=True))
    expect(page.get_by_text("2 to go")).to_be_visible()
    expect(page.locator("#photos-date")).to_contain_text("2026-03-06")
    expect(page.locator("#tray")).to_contain_text("7.jpg: This is no photo")


def test_a_phone_that_scans_the_new_link_learns_that_its_draft_was_lost(serve, phone):
    (games_folder() / "a.yaml").write_text("players: {Blue: 9, Pink: 5}")
    server = serve()
    page = phone(server.link)
    page.get_by_label("Players and rules").tap()
    page.get_by_role("switch", name="Harmony").tap()
    expect(page.locator("#draft")).to_be_visible()
    server.process.kill()
    page.goto(serve().link)
    expect(page.get_by_text("Your correction was not saved")).to_be_visible()
