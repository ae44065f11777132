"""The page in WebKit, the nearest thing to Safari that runs here. Its window is a private one."""

import os
import shutil
import subprocess
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service

import kdscore
from tests.phone.conftest import skip
from tests.phone.saved_games import todays

STORES_A_BLOB = """const [done] = arguments;
    inTheDatabase((store) => store.put(new Blob(["a"]), "a"))
        .then(() => true, () => false).then(done)"""
DRIVER, SCREEN = shutil.which("WebKitWebDriver"), shutil.which("Xvfb")
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium's own


@pytest.fixture
def webkit(monkeypatch):
    if not DRIVER or not SCREEN:
        skip("needs WebKitWebDriver and Xvfb on the PATH")
    monkeypatch.setenv("no_proxy", "localhost,127.0.0.1")
    command = [SCREEN, "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            environment = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            with webdriver.WebKitGTK(service=Service(DRIVER, env=environment)) as browser:
                browser.set_window_size(400, 900)
                yield browser
        finally:
            screen.terminate()


def wait_until(webkit, is_so):
    return WebDriverWait(webkit, 40, 0.1, [StaleElementReferenceException]).until(lambda _: is_so())


def find(webkit, selector):
    return wait_until(webkit, lambda: webkit.find_element("css selector", selector))


def wait_for(webkit, words, selector="#page"):
    wait_until(webkit, lambda: words in find(webkit, selector).text)


def photograph(webkit, name):
    file = Path("examples/drawing.png").absolute()
    find(webkit, f"input[data-player={name}]").send_keys(str(file))


def test_a_game_is_entered_by_a_photo_and_by_taps_in_webkit(serve, webkit):
    webkit.get(serve("--names", "Blue,Pink").link)
    find(webkit, "a[href$='name=Pink']").click()
    for square in "castle", "wheat", "1", "forest", "hole", "hole":
        find(webkit, f"button[value='{square}']").click()
    wait_for(webkit, "1 of 12 dominoes")
    find(webkit, "header .primary").click()
    photograph(webkit, "Blue")
    wait_for(webkit, "Blue wins")
    assert "more than Pink" in find(webkit, "#winner").text


def test_a_private_window_keeps_a_photo_through_a_reload_and_sends_it_by_itself(serve, webkit):
    server = serve("--names", "Blue,Pink")
    webkit.get(server.link)
    assert not webkit.execute_async_script(STORES_A_BLOB)  # a private window stores no blob
    server.process.kill()
    photograph(webkit, "Blue")
    wait_for(webkit, "Blue: The photo is kept here", "#tray")
    webkit.execute_async_script("storing.then(arguments[0])")
    assert "could not store" not in find(webkit, "#tray").text
    webkit.get(serve("--port", urlsplit(server.link).port).link)
    wait_for(webkit, "12 of 12 dominoes")
    wait_until(webkit, lambda: webkit.execute_script("return !storedPhotos().length"))
    assert len(kdscore.load(todays()).players[0].kingdom.squares) == 25
