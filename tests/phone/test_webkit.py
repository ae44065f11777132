"""One short game in WebKit, which is the nearest thing to Safari that runs here."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service

from tests.phone.conftest import skip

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
                yield browser
        finally:
            screen.terminate()


def test_a_photo_and_some_taps(serve, webkit):
    wait = WebDriverWait(webkit, 40, 0.1, [StaleElementReferenceException])

    def find(selector):
        return wait.until(lambda _: webkit.find_element("css selector", selector))

    def wait_for(words):
        wait.until(lambda _: words in find("#page").text)

    webkit.set_window_size(400, 900)
    webkit.get(serve("--names", "Blue,Pink").link)
    find("a[href$='name=Pink']").click()
    for square in "castle", "wheat", "1", "forest", "hole", "hole":
        find(f"button[value='{square}']").click()
    wait_for("1 of 12 dominoes")
    find("header .primary").click()
    find("input[data-player=Blue]").send_keys(str(Path("examples/drawing.png").absolute()))
    wait_for("Blue wins")
    assert "more than Pink" in find("#winner").text
