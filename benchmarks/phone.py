"""The phone page through Chromium, on the loopback address: python -m benchmarks.phone PHOTO..."""

import os
import re
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from statistics import median

from PIL import Image
from playwright.sync_api import sync_playwright

from benchmarks.speed import GAME, KDSCORE, seconds
from tests.phone.conftest import PHONE, Server, launch

NAMES = "Blue", "Green", "Pink", "Yellow"

# The time from the first event of a kind until the page's version has changed.
TIMER = """kind => void (window.timed = new Promise(done => addEventListener(kind, () => {
    const started = performance.now(), page = document.querySelector("#page");
    new MutationObserver(() => done(performance.now() - started))
        .observe(page, {attributeFilter: ["data-version"]});
}, {capture: true, once: true})))"""


def timed(page, kind, action):
    page.wait_for_timeout(1200)  # until the last step's search is over
    page.evaluate(TIMER, kind)
    action()
    return page.evaluate("window.timed") / 1000


def send(page, name, photo):
    page.get_by_label(f"kingdom of {name}").set_input_files(photo)


def next_game(page):
    page.get_by_role("button", name="Next game").tap()
    page.locator(".seat").first.wait_for()


def memory(server, which):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(rf"{which}:\s+(\d+)", status)[1]) / 1000


def main(browser, server, photos):
    def text_game():
        return seconds(lambda: subprocess.run([*KDSCORE, "score", GAME], capture_output=True))

    pages = [browser.new_context(**PHONE).new_page() for _ in NAMES]
    (page := pages[0]).goto(server.link)
    texts, boards, taps = [], [], []
    for _ in range(5):
        for name, photo in zip(NAMES, photos, strict=True):
            texts.append(text_game())
            boards.append(timed(page, "change", partial(send, page, name, photo)))
        page.locator(".taps a").first.tap()
        for square in "swamp", "lake", "wheat":
            taps.append(timed(page, "click", page.get_by_role("button", name=square).tap))
        page.get_by_role("button", name="Done").tap()
        next_game(page)
    text = median(texts)
    for label, times in ("photo", boards), ("tap", taps):
        print(f"{label}: {median(times):.3f} s against {text:.3f} s, {median(times) / text:.2f}×")
    for game in range(1, 51):
        for each, name, photo in zip(pages, NAMES, photos, strict=True):
            each.goto(server.link)
            send(each, name, photo)
        next_game(page)
        if game in (5, 25, 50):
            print(
                f"game {game}: {memory(server, 'VmRSS'):.0f} MB, peak "
                f"{memory(server, 'VmHWM'):.0f} MB"
            )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        os.environ["KDSCORE_HOME"] = f"{folder}/games"
        large = [f"{folder}/{name}.jpg" for name in NAMES]
        for board, file in zip(sys.argv[1:], large, strict=True):
            table = Image.effect_noise((4000, 3000), 12).convert("RGB")
            table.paste(Image.open(board).resize((2200, 2200), Image.BICUBIC), (900, 400))
            table.save(file, quality=90)
        running = Server()
        try:
            main(launch(playwright), running, large)
        finally:
            running.process.kill()
