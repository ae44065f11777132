"""Make the README's picture of the phone page: python -m docs.phone_picture"""

import os
import shutil
import tempfile
from io import BytesIO

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.phone.conftest import PHONE, Server, launch

# Past the first two territories, and through the squares and the crowns of the third.
COUNTING = ["a.large", "[value=multiplies]", ".on", ".on", *[*[".show"] * 4, ".on"] * 2]
COUNTING += [".show", ".show"]


def screens(browser, folder):
    game = shutil.copy("examples/four-players.yaml", folder)
    for arguments in [], [game]:
        server, page = Server(*arguments), browser.new_context(**PHONE).new_page()
        page.goto(server.link)
        if not arguments:
            page.get_by_label("kingdom of Blue").set_input_files("examples/drawing.png")
            page.get_by_text("Retake").wait_for()
        page.wait_for_timeout(800)
        yield page.screenshot()
        if arguments:
            for selector in COUNTING:
                page.locator(selector).first.tap()
                page.wait_for_timeout(800)
            page.locator(".numeral:not([data-right])").first.tap()
            page.wait_for_timeout(1200)
            yield page.screenshot()
        server.stop()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        os.environ["KDSCORE_HOME"] = f"{home}/games"
        picture = Image.new("RGB", (3 * 372 + 12, 724), "#3d3a35")
        for index, screen in enumerate(screens(launch(playwright), home)):
            picture.paste(Image.open(BytesIO(screen)), (12 + index * 372, 12))
        picture.quantize(255, Image.Quantize.FASTOCTREE).save("docs/phone.png", optimize=True)
