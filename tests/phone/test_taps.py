"""Quick, double and stray taps, and what must be in view, in Chromium with touch."""

import re

import pytest
from playwright.sync_api import expect

import kdscore
from tests.phone.browser_steps import DRAWING, button, by_hand, paint
from tests.phone.saved_games import todays

SMALL_PHONE = {"width": 360, "height": 640}


def rows(name="Blue"):
    return next(p for p in kdscore.load(todays()).players if p.name == name).kingdom.lines()


def quickly(page, control, times):
    """Tap one spot several times, without waiting for the page."""
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    for _ in range(times):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(70)


def expect_no_error(page):
    expect(page.locator("#tray .error:visible")).to_have_count(0)


def in_view(control):
    expect(control).to_be_in_viewport(ratio=0.99)


def test_a_typed_score_replaces_squares_after_a_question_and_without_an_error(serve, phone):
    page = phone(serve("--names", "Blue,Pink").link)
    paint(page, "Blue", "cw1f")
    page.get_by_label("counted by hand").fill("4")
    page.get_by_label("row 1, column 2").tap()
    button(page, "Done").tap()
    expect(page.get_by_text("Use 4 in place of Blue's kingdom?")).to_be_visible()
    assert rows() == ["C W1 F . ."]
    button(page, "Yes, replace it").tap()
    expect(page.locator(".seat").first).to_contain_text("4 points")
    page.wait_for_timeout(300)
    expect_no_error(page)


def test_every_quick_tap_counts_once_even_if_a_reply_is_lost(serve, phone):
    page = phone(serve("--names", "Blue").link)
    paint(page, "Blue", "cwflg")
    expect(page.get_by_label("row 1, column 5: grass")).to_be_visible()

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    page.route("**/do/undo", lose_the_reply, times=1)
    quickly(page, button(page, "Undo"), 4)
    expect(page.get_by_label("row 1, column 2: a hole")).to_be_visible()
    button(page, "lake").tap()
    expect(page.get_by_label("row 1, column 2: lake")).to_be_visible()
    assert rows() == ["C L . . ."]
    expect_no_error(page)


def test_a_double_tap_answers_one_question(serve, phone, tmp_path):
    (file := tmp_path / "a.yaml").write_text(
        "players: {Blue: 1}\nunclaimed: [{kingdom: C W F}, {kingdom: C W F}, {kingdom: C L L}]"
    )
    page = phone(serve(file).link)
    quickly(page, button(page, "Leave this kingdom out"), 2)
    page.wait_for_timeout(500)
    expect(page.get_by_text("2 to go")).to_be_visible()


def test_counts_and_names_that_are_typed_are_kept(serve, phone):
    page = phone(serve("--names", "Blue", "--queendomino").link)
    paint(page, "Blue", "ctf..")
    page.get_by_label("Coins").fill("1 2")
    page.get_by_label("Towers").fill("3")
    button(page, "Done").tap()
    expect(page.locator("#tray")).to_contain_text("is no number")
    expect(page.get_by_label("Coins")).to_have_value("1 2")
    expect(page.get_by_label("Towers")).to_have_value("3")
    page.get_by_label("Coins").fill("12")
    button(page, "Done").tap()
    expect(page.locator("#winner")).to_contain_text("Blue scores 5 points")
    button(page, "Next game").tap()
    expect(page.locator(".seat")).to_be_visible()
    page.get_by_label("Players and rules").tap()
    page.get_by_label("Another name").fill("Green")
    page.get_by_role("link", name="Done").tap()
    expect(page.locator(".seat h2")).to_have_text(["Blue", "Green"])


def test_a_score_that_is_only_typed_is_not_dropped_by_saving_a_correction(serve, phone, tmp_path):
    (file := tmp_path / "a.yaml").write_text("players: {Blue: 9, Pink: 5}")
    page = phone(serve(file).link)
    page.get_by_role("link", name="Correct Blue").tap()
    page.locator("#points").fill("8")
    page.locator("#score .narrow").tap()
    page.get_by_role("link", name="Correct Pink").tap()
    page.locator("#points").fill("6")
    button(page, "Save the correction").tap()
    expect(page.locator("#tray")).to_contain_text("not in the correction yet")
    button(page, "Done").tap()
    expect(page.locator("#draft")).to_contain_text("Blue 8 · Pink 6")
    button(page, "Save the correction").tap()
    expect(page.locator("#draft")).to_be_hidden()
    assert [each.points_by_hand for each in kdscore.load(file).players] == [8, 6]


def test_the_board_stays_in_view_and_a_building_needs_no_scrolling(serve, phone):
    page = phone(serve("--names", "Blue,Pink", "--queendomino").link)
    page.set_viewport_size(SMALL_PHONE)
    paint(page, "Blue", "ct")
    expect(page.locator(".pieces button")).to_have_count(13)
    in_view(page.locator(".pieces button").last)
    page.get_by_text("Move squares").tap()
    button(page, "Delete this row").scroll_into_view_if_needed()
    in_view(page.get_by_label("The kingdom"))


@pytest.mark.parametrize("language", ["en", "fr", "de", "es"])
def test_a_long_name_and_its_score_can_be_read(serve, phone, language):
    page = phone(serve("--names", "The Unusuallylongnamed Dark Blue Team").link, locale=language)
    page.locator(".seat a").tap()
    page.locator("#paint button").first.tap()
    page.locator("#undo button").tap()
    for part in "h1", "h1 small", "#undo", "#redo button:enabled", "#done":
        in_view(page.locator(part))
    is_whole = "e => e.scrollWidth <= e.clientWidth && e.scrollHeight <= e.clientHeight + 2"
    assert page.locator("h1").evaluate(is_whole)


@pytest.mark.parametrize("others", ["Pink: 3", "Pink: {kingdom: ., unfinished: true}"])
def test_a_question_and_its_buttons_are_in_view_together(serve, phone, tmp_path, others):
    large = "/".join(kdscore.load("examples/mighty-duel.yaml").players[0].kingdom.lines())
    (file := tmp_path / "a.yaml").write_text(f"players: {{Blue: {large}, {others}}}")
    page = phone(serve(file).link)
    page.set_viewport_size(SMALL_PHONE)
    in_view(page.get_by_text("Did you play Mighty Duel?"))
    in_view(button(page, re.compile("Yes, we played")))


def test_finishing_without_an_unused_colour_is_in_view_on_a_small_phone(serve, phone):
    page = phone(serve().link)
    page.set_viewport_size({"width": 375, "height": 553})
    page.get_by_label("kingdom of Blue").set_input_files(DRAWING)
    in_view(button(page, re.compile("Finish without")))


def test_a_score_by_hand_has_signs_and_shows_its_total(serve, phone):
    page = phone(serve("--names", "Blue", "--head-start", "Blue=5").link)
    paint(page, "Blue", "")
    page.get_by_label("counted by hand").tap()
    for key in "5×3+4":
        page.keyboard.type(key) if key.isdigit() else button(page, key).tap()
    expect(page.locator("output")).to_have_text("= 19")
    button(page, "Save").tap()
    expect(page.locator("#winner")).to_contain_text("24 points")
    in_view(button(page, "Next game"))
    in_view(page.get_by_text("Share the result"))


def test_a_head_start_can_be_typed_straight_after_a_new_name(serve, phone):
    page = phone(serve("--names", "Blue,Pink").link)
    page.get_by_label("Players and rules").tap()
    page.get_by_label("Rename Pink").fill("Brown")
    page.get_by_label("Pink's head start").tap()
    expect(page.get_by_label("Brown's head start")).to_be_focused()
    page.keyboard.type("12")
    page.get_by_role("link", name="Done").tap()
    expect(page.get_by_label("kingdom of Brown")).to_be_attached()
    assert "head-start: 12" in todays().read_text()


def test_quick_taps_lose_no_terrain_crown_or_piece(serve, phone):
    page = phone(serve("--names", "Blue,Pink,Green", "--queendomino").link)
    paint(page, "Blue", "ct")
    piece = button(page, re.compile("^5-point building"))
    for control in piece, *(button(page, n) for n in ("wheat", "1 crown", "wheat", "1 crown")):
        quickly(page, control, 1)
    quickly(page, button(page, "hole"), 3)
    expect(page.get_by_label("row 2, column 3")).to_have_attribute("aria-current", "true")
    assert rows() == ["C T(5) W1 W1 .", ". . . . ."]


def test_a_typed_score_does_not_replace_another_phones_unseen(serve, phone):
    link = serve("--names", "Blue,Pink").link
    one, other = phone(link), phone(link)
    paint(other, "Blue", "")
    other.get_by_label("counted by hand").fill("30")
    by_hand(one, "Blue", "41")
    expect(other.locator("h1")).to_contain_text("41 points")
    button(other, "Done").tap()
    expect(other.locator("#tray")).to_contain_text("Another phone has just saved 41")
    assert "Blue: 41" in todays().read_text()
    button(other, "Done").tap()
    expect(one.locator(".seat").first).to_contain_text("30 points")


def test_towers_and_a_score_on_one_page_are_both_kept(serve, phone):
    page = phone(serve("--names", "Blue,Pink", "--queendomino").link)
    paint(page, "Blue", "")
    page.get_by_label("counted by hand").fill("40")
    page.get_by_label("Towers").fill("3")
    button(page, "Save").tap()
    expect(page.locator(".seat").first).to_contain_text("40 points")
    assert "towers: 3" in todays().read_text()


def test_a_control_that_another_phone_has_just_moved_takes_no_tap(serve, phone):
    link = serve("--names", "Blue,Pink").link
    one, other = phone(link), phone(link)
    by_hand(one, "Blue", "9")
    expect(other.locator(".seat").first).to_contain_text("9 points")
    by_hand(one, "Pink", "5")
    is_deaf = (
        "form => form && getComputedStyle(form.querySelector('button')).pointerEvents == 'none'"
    )
    other.wait_for_function(f"() => ({is_deaf})(document.querySelector('[action$=next_game]'))")
    button(other, "Next game").tap()
    expect(other.locator(".seat")).to_have_count(2)


def test_a_phone_that_is_scrolled_down_sees_that_the_next_game_has_begun(serve, phone):
    link = serve("--names", "Blue,Pink").link
    one, behind = phone(link), phone(link)
    for name in "Blue", "Pink":
        one.get_by_label(f"kingdom of {name}").first.set_input_files(DRAWING)
    expect(behind.locator("#winner")).to_be_attached()
    behind.get_by_role("link", name="Correct Pink").last.scroll_into_view_if_needed()
    button(one, "Next game").tap()
    in_view(behind.get_by_text("The next game has begun"))


def test_the_back_button_is_not_trapped_by_a_page_that_redirects(serve, phone):
    page = phone(serve("--names", "Blue,Pink").link)
    page.evaluate("history.pushState(null, '', 'leave'); history.pushState(null, '', 'settings')")
    index = page.evaluate("navigation.currentEntry.index")
    page.go_back()
    expect(page).not_to_have_url(re.compile("/leave"))
    assert page.evaluate("navigation.currentEntry.index") == index - 1


@pytest.mark.parametrize("width", [320, 360])
def test_a_name_does_not_break_inside_a_word(serve, phone, width):
    page = phone(serve("--names", "Maximiliane,Christopher", "--head-start", "Maximiliane=15").link)
    page.set_viewport_size({"width": width, "height": 640})
    lines = """spans => spans.map(span => {
        const range = new Range();
        range.selectNodeContents(span);
        return range.getClientRects().length;
    })"""
    assert page.locator(".seat h2 > span").evaluate_all(lines) == [1, 1]
    by_hand(page, "Maximiliane", "100")
    by_hand(page, "Christopher", "99")
    expect(page.locator("#winner")).to_be_visible()
    assert set(page.locator("h2 > span").evaluate_all(lines)) == {1}


def test_a_number_that_is_typed_over_a_score_replaces_it(serve, phone):
    page = phone(serve("--names", "Blue,Pink").link)
    by_hand(page, "Blue", "50")
    page.get_by_role("link", name="50 points").tap()
    page.get_by_label("counted by hand").tap()
    page.keyboard.type("40")
    expect(page.get_by_label("counted by hand")).to_have_value("40")
