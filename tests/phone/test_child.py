"""A child counts in Chromium, and nobody sees a hidden result before that."""

import re
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

import kdscore
from kdscore.games.folder import games_folder
from tests.phone.browser_steps import button, by_hand
from tests.phone.saved_games import todays

GAME = """count-first: true
rules: [any-dominoes]
players:
  Blue: {kingdom: C W1 F/. W W, counting: neither}
  Pink: {kingdom: M3 M2 C W1 F/M W . . ., counting: multiplies}
  Green: {score: 9, counting: neither}
"""


def in_phase(page, phase):
    expect(page.locator(".step")).to_have_attribute("data-phase", phase)


def middle(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap_twice(page, element):
    place = middle(element)
    page.touchscreen.tap(*place)
    page.touchscreen.tap(*place)


def count(page, kind):
    """Tap each square or crown twice, from the last to the first, and check their numbers."""
    in_phase(page, kind)
    page.wait_for_timeout(600)  # the tap that led here is over
    things = page.locator(f"[data-thing={kind}]").all()
    assert all(thing.bounding_box()["width"] >= 44 for thing in things)
    for thing in reversed(things):
        tap_twice(page, thing)
    assert [thing.text_content().strip() for thing in reversed(things)] == [
        str(number + 1) for number in range(len(things))
    ]


def answer(page, phase, number):
    in_phase(page, phase)
    tap_twice(page, page.locator(f".numerals[data-in={phase}] :text-is('{number}')"))


def go_on(page, shows):
    expect(page.locator(".step")).to_have_attribute("data-shows", shows)
    page.wait_for_timeout(600)
    tap_twice(page, page.locator(".on"))


@pytest.mark.parametrize("size", [(320, 568), (568, 320)])
def test_a_child_counts_with_quick_repeated_and_wrong_taps(serve, phone, tmp_path, size):
    (file := tmp_path / "a.yaml").write_text(GAME)
    before = [each.score.total for each in kdscore.judge(kdscore.load(file)).players]
    link = serve(file).link
    page, other = phone(link), phone(link)
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.get_by_text("Count together").tap()
    go_on(page, "no_crown")
    count(page, "squares")
    count(page, "crowns")
    answer(page, "product", 1)
    answer(page, "total", 1)
    count(page, "squares")
    in_phase(page, "crowns")
    page.evaluate("refresh()")  # as after a tap on another phone
    count(page, "crowns")
    in_phase(page, "product")
    tap_twice(page, page.locator(".numeral:visible:not([data-right])").first)
    expect(page.locator(".by-rows")).to_have_text("15")
    opacities = "all => all.map((each) => getComputedStyle(each).opacity).sort()"
    assert page.locator(".numeral:visible").evaluate_all(opacities) == ["0.4", "1", "1"]
    answer(page, "product", 15)
    answer(page, "total", 16)
    for name in "Pink", "Blue", "Green":
        expect(page.locator(".who")).to_have_text(name)
        go_on(page, "total")
    in_phase(page, "bars")
    page.wait_for_timeout(600)
    for total in 16, 3, 16, 9, 16:
        tap_twice(page, page.locator(f"[data-total='{total}']"))
    expect(page.locator(".chart .bar b")).to_have_text(["3", "9", "16"])
    in_phase(page, "done")
    expect(other.locator("#to-count")).to_be_visible()
    go_on(page, "bars")
    expect(other.locator("#winner")).to_contain_text("Pink wins")
    expect(page.locator(".step .winner")).to_contain_text("Pink")
    assert [each.score.total for each in kdscore.judge(kdscore.load(file)).players] == before


@pytest.fixture
def counting(serve, phone, tmp_path):
    """Opens a game on a phone, and begins to count it."""

    def begin(text):
        (file := tmp_path / "a.yaml").write_text(text)
        page = phone(serve(file).link)
        page.get_by_text("Count together").tap()
        return page

    return begin


def test_after_a_wrong_total_the_head_start_is_counted_on_in_rows(counting):
    page = counting("players: {Pink: {score: 6, head-start: 15, counting: multiplies}}")
    in_phase(page, "total")
    page.wait_for_timeout(600)
    page.locator(".numeral:not([data-right])").first.tap()
    for number in "6", "16", "21":
        expect(page.locator(".by-rows")).to_have_text(number)
    answer(page, "total", 21)
    expect(page.locator(".step")).to_have_attribute("data-shows", "total")


def test_a_child_counts_while_the_computer_does_not_answer(counting):
    page = counting("rules: [any-dominoes]\nplayers: {Pink: {kingdom: C M3 M2, counting: counts}}")
    in_phase(page, "squares")
    page.route("**/*", lambda _: None)
    count(page, "squares")
    count(page, "crowns")
    in_phase(page, "done")
    assert "2 × 5 = 10" in " ".join(page.locator(".lines").inner_text().split())


def pages_from(page, start):
    """The text of each page that links lead to, but for the counting itself and the pictures."""
    found, to_visit = {}, [start]
    while to_visit:
        url = to_visit.pop()
        if url in found or re.search("together|[?&]at=|png", url):
            continue
        page.goto(url)
        fields = page.locator("input, [aria-label]")
        values = fields.evaluate_all("all => all.map((each) => `${each.value} ${each.ariaLabel}`)")
        found[url] = " ".join([page.locator("#page").text_content(), *values])
        links = page.locator("a[href]").evaluate_all(
            "all => all.map((a) => a.getAttribute('href'))"
        )
        to_visit += [urljoin(url, link) for link in links if link.startswith("/")]
    return found


def test_no_page_of_a_hidden_game_has_its_scores(serve, phone):
    games_folder().mkdir(exist_ok=True)
    (games_folder() / "a.yaml").write_text("date: 2026-01-01\nplayers: {Blue: 1, Pink: 2}")
    todays().write_text(
        f"id: abc\ndate: {todays().stem}\ncount-first: true\nplayers:\n"
        "  Blue: {kingdom: C M3 W, head-start: 870}\n  Pink: {unfinished: true, kingdom: .}"
    )
    link = serve().link
    page, waiting = phone(link), phone(f"{link}games/")
    season_picture = waiting.request.get(f"{link}season.png").body()
    by_hand(page, "Pink", "941")
    expect(page.locator("#to-count")).to_be_visible()
    expect(waiting.get_by_text("hidden until")).to_be_visible()
    game = page.url
    found = pages_from(page, game)
    for path in "crowning", "crowning?step=-1", "counts?name=Blue", "player?name=Blue&at=1,1":
        page.goto(game + path)
        found[path] = page.locator("#page").text_content()
    assert len(found) > 10
    secrets = re.compile(r"\b(873|941|943|874)\b")
    assert [url for url, text in found.items() if secrets.search(text)] == []
    assert page.request.get(f"{game}result.png").status == 404
    assert page.request.get(f"{link}season.png").body() == season_picture
    page.goto(f"{game}result")
    button(page, "Yes, show it").tap()
    expect(waiting.get_by_text("Pink, 941 points")).to_be_visible()
