"""A page left running, on Linux and the loopback address: python -m benchmarks.staying PHOTO..."""

import html
import os
import re
import shutil
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from pathlib import Path
from secrets import token_hex
from statistics import median
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

from playwright.sync_api import sync_playwright

from benchmarks.phone import enlarged, timed
from benchmarks.speed import GAME, seconds
from tests.phone.conftest import PHONE, Server, launch

GAMES, IDLE_SECONDS, GAMES_IN_THE_FOLDER = 200, 60, 2000
NAMES = "Blue", "Green", "Pink", "Yellow"


def memory(server, which):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(rf"{which}:\s+(\d+)", status)[1]) / 1000


def processor_seconds(server):
    fields = Path(f"/proc/{server.process.pid}/stat").read_text().split()
    return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


def many_games(server, photos):
    """Four phones send their photos at once and at full size, and one fetches the picture."""

    def fetch(url, data=None):
        return build_opener(ProxyHandler({})).open(urljoin(server.link, url), data).read()

    def urls(pattern):
        return [html.unescape(each) for each in re.findall(pattern, fetch("").decode())]

    def send(camera, photo):
        camera += f"&photos={token_hex(4)}"
        fetch(camera, photo)
        fetch(camera.replace("/photo?", "/photo/use?"), b"")

    data = [Path(photo).read_bytes() for photo in photos]
    with ThreadPoolExecutor(len(data)) as phones:
        for game in range(1, GAMES + 1):
            list(phones.map(send, urls(r'data-url="([^"]*player=[^"]*)"'), data))
            fetch(urls(r'src="([^"]*result\.png[^"]*)"')[0])
            fetch(urls(r'action="([^"]*next_game)"')[0], b"")
            if game % (GAMES // 4) == 0:
                now, peak = memory(server, "VmRSS"), memory(server, "VmHWM")
                print(f"game {game}: {now:.0f} MB, peak {peak:.0f} MB", flush=True)


def idle(server):
    before = processor_seconds(server)
    time.sleep(IDLE_SECONDS)
    print(f"idle: {(processor_seconds(server) - before) / IDLE_SECONDS:.2%} of a core")


def first_page_and_tap(browser, games):
    """Each first page comes from a server that has just started, and shows an empty game."""
    folder = Path(os.environ["KDSCORE_HOME"])
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for number in range(games):
        day = date.today() - timedelta(days=number + 1)
        text = re.sub("(?m)^date:.*", "", Path(GAME).read_text("utf-8"))
        file = folder / f"{day}.yaml"
        file.write_text(f'id: "{number:016}"\ndate: "{day}"\n{text}', "utf-8")
    firsts, taps = [], []
    for _ in range(7):
        seats = "".join(f"  {name}: {{kingdom: ., unfinished: true}}\n" for name in NAMES)
        today = f"id: abcdef12\ndate: {date.today()}\nplayers:\n{seats}"
        (folder / f"{date.today()}.yaml").write_text(today, "utf-8")
        server, page = Server("--stay"), browser.new_context(**PHONE).new_page()
        time.sleep(1)
        firsts.append(seconds(lambda page=page, link=server.link: page.goto(link)))
        page.get_by_role("link", name="Enter by hand").first.tap()
        for square in "swamp", "lake":
            taps.append(timed(page, "click", page.get_by_role("button", name=square).tap))
        page.close()
        server.stop()
    print(f"{games} games: first page {median(firsts):.3f} s, tap {median(taps):.3f} s", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        os.environ.update(KDSCORE_HOME=f"{home}/games", XDG_CONFIG_HOME=f"{home}/settings")
        chromium = launch(playwright)
        for count in 0, GAMES_IN_THE_FOLDER:
            first_page_and_tap(chromium, count)
        shutil.rmtree(f"{home}/games")
        running = Server("--stay")
        try:
            many_games(running, enlarged(sys.argv[1:], home))
            idle(running)
        finally:
            running.process.kill()
