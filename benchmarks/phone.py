"""The phone page through Chromium, on the loopback address: python -m benchmarks.phone PHOTO..."""

import os
import subprocess
import sys
import tempfile
from functools import partial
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


def main(browser, server, photos):
    def text_game():
        return seconds(lambda: subprocess.run([*KDSCORE, "score", GAME], capture_output=True))

    page = browser.new_context(**PHONE).new_page()
    page.goto(server.link)
    texts, boards, taps = [], [], []
    for _ in range(5):
        for name, photo in zip(NAMES, photos, strict=True):
            texts.append(text_game())
            boards.append(timed(page, "change", partial(send, page, name, photo)))
        page.locator(".taps a").first.tap()
        for square in "swamp", "lake", "wheat":
            taps.append(timed(page, "click", page.get_by_role("button", name=square).tap))
        page.get_by_role("button", name="Cancel").tap()  # those taps made a draft
        next_game(page)
    text = median(texts)
    for label, times in ("photo", boards), ("tap", taps):
        print(f"{label}: {median(times):.3f} s against {text:.3f} s, {median(times) / text:.2f}×")


def enlarged(boards, folder):
    """Each board on a noisy table of 12 megapixels."""
    files = [f"{folder}/{name}.jpg" for name in NAMES]
    for board, file in zip(boards, files, strict=True):
        table = Image.effect_noise((4000, 3000), 12).convert("RGB")
        table.paste(Image.open(board).resize((2200, 2200), Image.BICUBIC), (900, 400))
        table.save(file, quality=90)
    return files


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        os.environ["KDSCORE_HOME"] = f"{folder}/games"
        running = Server()
        try:
            main(launch(playwright), running, enlarged(sys.argv[1:], folder))
        finally:
            running.process.kill()
