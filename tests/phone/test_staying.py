"""The lasting link and its guards, on the loopback address. Other adapters are mocked."""

import json
import os
import re
import shutil
import signal
import stat
import subprocess
import time
from datetime import date, timedelta
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import pytest

import kdscore
from kdscore.games.folder import games_folder
from kdscore.phone import address
from kdscore.phone.link import lasting_link, settings_file
from kdscore.phone.staying import Listener, set_up_the_link
from tests.helpers import KDSCORE, posix_only
from tests.phone.conftest import skip
from tests.phone.driver import SEASON, SMALL
from tests.phone.saved_games import earlier_game

LAST_WEEK = date.today() - timedelta(days=7)


def status(link):
    parts = urlsplit(str(link))
    connection = HTTPConnection(parts.netloc, timeout=30)
    try:
        connection.request("GET", parts.path)
        return connection.getresponse().status
    except ConnectionError:
        return "closed"
    finally:
        connection.close()


def stay_again(*options):
    command = [*KDSCORE, "phone", "--stay", *options]
    return subprocess.run(command, capture_output=True, text=True, timeout=60)


def test_the_link_lasts_but_opens_nothing_without_stay(serve):
    first = serve("--stay")
    first.process.kill()
    first.process.wait()
    plain = serve("--port", urlsplit(first.link).port)
    assert (status(first.link), status(plain.link)) == (403, 303)
    plain.stop()
    assert (serve("--stay").link, status(first.link)) == (first.link, 303)


def test_a_second_start_shows_the_link_and_a_new_link_revokes_it_at_once(serve):
    server = serve("--stay")
    second = stay_again()
    assert (second.returncode, second.stdout.strip()) == (0, server.link)
    new = stay_again("--new-link", "--host", "127.0.0.1").stdout.strip()
    assert (status(server.link), status(new)) == (403, 303)
    settings_file().unlink()
    assert status(new) == 403


@posix_only
def test_stay_prints_only_the_link_to_a_pipe_and_ends_cleanly_on_sigterm(serve):
    earlier_game("players: {Blue: C W1 F L L, Pink: 3}", day=date.today())  # not legal
    server = serve("--stay")
    assert status(server.link) == 303
    time.sleep(1.2)
    server.process.send_signal(signal.SIGTERM)
    assert (server.process.communicate(timeout=30)[0], server.process.returncode) == ("", 0)


@posix_only
def test_stay_serves_the_page_with_stdout_and_stderr_closed():
    link = set_up_the_link("127.0.0.1", 0, is_new=False, is_running=False)
    process = subprocess.Popen(["sh", "-c", 'exec "$@" >&- 2>&-', "-", *KDSCORE, "phone", "--stay"])
    try:
        while status(link) == "closed" and process.poll() is None:
            time.sleep(0.1)
        time.sleep(0.3)
        assert status(link) == 303
    finally:
        process.kill()
        process.wait()


@posix_only
def test_the_secret_is_private_to_the_user_and_outside_the_games_folder(monkeypatch):
    set_up_the_link("127.0.0.1", 0, is_new=False, is_running=False)
    paths = settings_file(), settings_file().parent
    assert [stat.S_IMODE(path.stat().st_mode) for path in paths] == [0o600, 0o700]
    monkeypatch.delenv("KDSCORE_HOME")
    monkeypatch.setenv("XDG_DATA_HOME", os.environ["XDG_CONFIG_HOME"])  # as on macOS and Windows
    assert games_folder() not in settings_file().parents


GOOD = {"host": "127.0.0.1", "port": 1, "secret": "x" * 22}
DAMAGES = [{"secret": ""}, {"secret": 3}, {"host": "0.0.0.0"}, {"port": "x"}, {"port": 0}]


@pytest.mark.parametrize("text", ["", "{", "[]", *(json.dumps(GOOD | each) for each in DAMAGES)])
def test_damaged_settings_are_an_error_that_names_the_way_out(text):
    settings_file().parent.mkdir()
    settings_file().write_text(text)
    with pytest.raises(kdscore.InputError, match="--new-link"):
        set_up_the_link(None, None, is_new=False, is_running=False)
    assert set_up_the_link("127.0.0.1", 0, is_new=True, is_running=False) == lasting_link()


def test_new_link_needs_stay(run):
    assert "together with --stay" in run("phone", "--host", "127.0.0.1", "--new-link").said


def test_the_listener_waits_for_its_own_address_and_says_so_once_per_outage(monkeypatch):
    def application(_, start):
        start("200 OK", [])
        return [b""]

    link, said = set_up_the_link("127.0.0.1", 0, is_new=False, is_running=False), []
    monkeypatch.setattr(address, "home_address", None)  # it must not look for another
    listener, statuses = Listener(application, said.append), []
    for is_ours in False, False, True, True, False, False, True:
        monkeypatch.setattr(address, "is_ours", lambda _, answer=is_ours: answer)
        assert set_up_the_link(None, None, is_new=False, is_running=False) == link
        listener.keep_listening(link)
        statuses.append(status(link))
    listener.stop()
    assert statuses == ["closed", "closed", 200, 200, "closed", "closed", 200]
    assert ["does not have the address" in each for each in said] == [True, True]


def test_the_listener_waits_for_its_port_and_takes_no_other():
    link, said = set_up_the_link("127.0.0.1", 0, is_new=False, is_running=False), []
    with address.listen(link.host, link.port):
        assert set_up_the_link("127.0.0.1", None, is_new=False, is_running=False) == link
        Listener(None, said.append).keep_listening(link)
    assert "Waiting" in said[0]


def test_the_page_has_a_name_and_an_icon_and_starts_at_the_bare_link(start):
    phone = start().phone()
    html = phone.client.get(phone.url).text
    manifest = json.loads(phone.client.get("/static/kdscore.webmanifest").text)
    assert urljoin("/secret/static/", manifest["start_url"]) == "/secret/"
    assert ('rel="apple-touch-icon" href="/static/icon.png"' in html, "cover" in html) == (1, 0)
    assert phone.client.get(f"/static/{manifest['icons'][0]['src']}").data[:4] == b"\x89PNG"


def test_a_game_goes_on_past_midnight_and_keeps_its_date(start):
    yesterday = date.today() - timedelta(days=1)
    seats = "{Blue: 3, Pink: {kingdom: ., unfinished: true}}"
    file = earlier_game(f"players: {seats}", day=yesterday)
    assert "Blue wins" in start().phone().photograph("Pink", SMALL[0]).text
    assert kdscore.load(file).date == str(yesterday)


def test_the_list_of_games_is_paged(start):
    for number in range(1, 22):
        earlier_game(f"players: {{Blue: {number}, Pink: 0}}", f"{number}.yaml")
    phone = start().phone().tap(SEASON)
    assert (len(phone.page.select("details[id^=game-]")), "after 21 games" in phone.text) == (
        20,
        True,
    )
    assert "Blue, 1 point" in phone.tap("Older").text


def test_the_unit_in_the_docs_is_one_that_systemd_takes(tmp_path):
    if not shutil.which("systemd-analyze"):
        skip("needs systemd-analyze on the PATH")
    unit = re.search("(?s)```ini\n(.*?)```", Path("docs/staying.md").read_text("utf-8"))[1]
    (file := tmp_path / "kdscore.service").write_text(unit)
    (tmp_path / ".local/bin").mkdir(parents=True)
    (tmp_path / ".local/bin/kdscore").touch(0o755)
    environment = os.environ | {"HOME": str(tmp_path), "XDG_RUNTIME_DIR": str(tmp_path)}
    command = ["systemd-analyze", "--user", "verify", file]
    verdict = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert (verdict.returncode, "kdscore.service" in verdict.stderr) == (0, False)


def test_a_new_link_keeps_its_address_and_port_and_changes_its_secret():
    old = set_up_the_link("127.0.0.1", 0, is_new=False, is_running=False)
    new = set_up_the_link(None, None, is_new=True, is_running=False)
    assert (new.site, new.secret == old.secret) == (old.site, False)
