"""A running `kdscore phone`, and phones for it in Chromium, on the loopback address only."""

import os
import re
import shutil
import signal
import subprocess

import pytest
from playwright.sync_api import sync_playwright

from tests.helpers import KDSCORE
from tests.phone.driver import Computer, stub_the_reader

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = "--disable-background-networking --disable-component-update --disable-sync --disable-quic"
PHONE = {"viewport": {"width": 360, "height": 700}, "is_mobile": True, "has_touch": True}
PHOTOS = re.compile(r"/photo(/use)?\?")  # the addresses to which the script sends them
IDLE = "async () => { for (const _ of [1, 2, 3]) { await storing; await sending; await queue; } }"


class Server:
    def __init__(self, *arguments, **environment):
        command = [*KDSCORE, "phone", "--host", "127.0.0.1", "--port", "0", *map(str, arguments)]
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, env=os.environ | environment
        )
        self.link = next(line for line in self.process.stdout if line.startswith("http")).strip()

    def stop(self):
        """Press Ctrl-C, and return what was printed."""
        self.process.send_signal(signal.SIGINT)
        return " ".join(self.process.communicate(timeout=30)[0].split())


def skip(reason):
    """CI allows no skips."""
    (pytest.fail if os.environ.get("KDSCORE_NO_SKIPS") else pytest.skip)(reason)


def launch(playwright):
    return playwright.chromium.launch(
        executable_path=CHROMIUM, args=[*QUIET.split(), "--disable-gpu"]
    )


@pytest.fixture
def serve():
    servers = []

    def serve_one(*arguments, **environment):
        servers.append(Server(*arguments, **environment))
        return servers[-1]

    yield serve_one
    for server in servers:
        server.process.kill()
        server.process.communicate()


@pytest.fixture
def start(monkeypatch):
    """Starts the page in this process, with photos stubbed at the reader."""
    stub_the_reader(monkeypatch)
    computers = []

    def start_one(*variants, **options):
        computers.append(Computer(*variants, **options))
        return computers[-1]

    yield start_one
    for computer in computers:
        computer.close()


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        skip("needs chromium on the PATH")
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def phone(browser):
    """Opens a link on a new phone. An error of the script, or a blocked request, fails the test."""
    contexts, errors = [], []

    def scan(link, **options):
        contexts.append(browser.new_context(**PHONE, reduced_motion="reduce", **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda said: "Security Policy" in said.text and errors.append(said.text))
        page.goto(link)
        return page

    yield scan
    for context in contexts:
        context.close()
    assert errors == []
