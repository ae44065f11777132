"""Each guard, bad requests and stale taps, against a server of our own on the loopback address."""

import html
import mimetypes
import re
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from http.client import HTTPConnection
from io import BytesIO
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import quote, urlencode, urlsplit

import pytest
import zxingcpp
from PIL import ExifTags, Image
from rich.console import Console
from rich.text import Text

import kdscore
from kdscore.formats.rule_options import NO_OPTIONS
from kdscore.phone import address, guards
from kdscore.phone.app import make_app
from kdscore.phone.shared_state import SharedState
from kdscore.phone.stamps import player_stamp
from kdscore.phone.uploads import Upload, read_photo, use_photos
from kdscore.photo import reader
from tests.helpers import spawn
from tests.phone.saved_games import todays

PHOTO = Path("examples/drawing.png").read_bytes()


class Client:
    def __init__(self, server):
        self.server, self.link = server, urlsplit(server.link)
        self.game = ""
        self.game = self.ask().headers["Location"].removeprefix(self.link.path)

    def ask(self, path="", body=None, headers=(), secret=None):
        connection = HTTPConnection(self.link.netloc, timeout=30)
        headers = {"Content-Type": "application/x-www-form-urlencoded", **dict(headers)}
        method = "GET" if body is None else "POST"
        connection.request(method, (secret or self.link.path) + self.game + path, body, headers)
        response = connection.getresponse()
        response.text = response.read().decode(errors="replace")
        return response

    def form(self, page, action, **more):
        """The hidden fields of a form, as a screen has them now."""
        form = re.search(rf"(?s)/do/{action}\".*?</form>", self.ask(page).text)[0]
        fields = re.findall(r'hidden" name="(.*?)" value="(.*?)"', form)
        return urlencode({key: html.unescape(value) for key, value in fields} | more)

    def camera(self):
        url = re.search(r'data-url="[^"]*?(photo.*?)"', self.ask().text)[1]
        return f"{html.unescape(url)}&photos=1"

    def send(self, camera, photo):
        self.ask(camera, photo)
        self.ask(camera.replace("photo?", "photo/use?"), b"")


def take_photo(shared, name, photo):
    with shared.lock:
        game = shared.evening.current_game()
    upload = Upload([name], game.address, "a phone", name, player_stamp(game.entry.player(name)))
    read_photo(shared, upload, lambda: photo)
    use_photos(shared, upload)


@pytest.fixture
def client(serve):
    return Client(serve("--names", "Blue,Pink"))


def nothing_is_saved():
    game = kdscore.load(todays())
    return [(each.name, each.is_waiting) for each in game.players] == [("Blue", 1), ("Pink", 1)]


def test_a_wrong_secret_host_or_origin_reveals_and_changes_nothing(client, serve):
    tap, path = client.form("settings", "add", name="Green"), client.link.path
    for wrong in (
        {"secret": "/"},
        {"secret": path[:-2] + "/"},
        {"secret": "/%C3%A9/"},
        {"headers": {"Host": "localhost"}},
        {"headers": {"Origin": "http://127.0.0.1:1"}},
        {"headers": {"Origin": "null"}},
    ):
        for response in client.ask(**wrong), client.ask("do/add", tap, **wrong):
            assert (response.status, "Blue" in response.text) == (403, False)
    assert nothing_is_saved()
    assert len(path) == 24 and path != Client(serve()).link.path
    assert client.ask("do/add", tap).status == 204


def test_the_server_listens_on_one_address_and_takes_another_port_if_need_be(monkeypatch):
    with address.listen("127.0.0.1", 0) as taken:
        monkeypatch.setattr(address, "PORT", taken.getsockname()[1])
        with address.listen("127.0.0.1", None) as other:
            assert other.getsockname()[0] == "127.0.0.1"
        with pytest.raises(kdscore.InputError, match="--port"):
            address.listen("127.0.0.1", address.PORT)
    monkeypatch.setattr(socket, "create_server", None)  # so that a broken guard opens nothing
    with pytest.raises(kdscore.InputError, match="not one address"):
        address.listen("0.0.0.0", 0)


@pytest.fixture
def adapters(monkeypatch):
    """Mock adapters by name. Nothing is bound to their addresses; `unplugged` is lost."""
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "tun0": "10.8.0.2"}

    def listed():
        return [SimpleNamespace(nice_name=n, ips=[SimpleNamespace(ip=found[n])]) for n in found]

    monkeypatch.setattr(address.ifaddr, "get_adapters", listed)
    monkeypatch.setattr(address, "is_ours", lambda host: host != found.get("unplugged"))
    return found


def test_container_and_vpn_addresses_are_not_chosen_and_the_error_names_them(adapters):
    adapters["tailscale0"] = "100.100.0.1"
    with pytest.raises(kdscore.InputError, match=r"--host.*10.8.0.2, 172.17.0.1, 100.100.0.1"):
        address.home_address()


def test_the_likeliest_home_network_address_of_the_computer_is_chosen(adapters):
    adapters["unplugged"] = "192.168.1.5"
    for name, host in [
        ("Hyper-V Virtual Ethernet Adapter", "172.20.0.1"),
        ("Microsoft Wi-Fi Direct Virtual Adapter #2", "192.168.137.1"),
        ("eth0", "100.64.3.3"),
        ("wlan0", "10.0.0.7"),
    ]:
        adapters[name] = host
        assert address.home_address() == host
    assert "192.168.137.1" in address.other_addresses("10.0.0.7")
    assert "10.0.0.7" not in address.other_addresses("10.0.0.7")


def test_a_refusal_is_a_page_in_the_phones_language_that_reveals_nothing(client):
    refusal = client.ask(secret="/old/", headers={"Accept-Language": "de"})
    assert refusal.headers["Content-Type"] == "text/html; charset=utf-8"
    assert "Scanne den Code" in refusal.text
    assert "width=device-width" in refusal.text
    assert not re.search("kdscore|Blue|href=|src=", refusal.text + str(refusal.headers))


def test_the_script_is_served_as_javascript_whatever_the_system_says():
    mimetypes.add_type("text/plain", ".js")  # as some registries of Windows have it
    script = make_app(None).test_client().get("/static/script.js")
    assert script.mimetype == "text/javascript"


def test_no_route_takes_a_file_name(client, tmp_path):
    (file := tmp_path / "other.yaml").write_text("players: {Green: 3}")
    assert "Green" not in client.ask(f"?file={file}").text
    client.game = ""
    for path in f"games/{quote(str(file), safe='')}/", "games/other.yaml/", "static/../app.py":
        assert client.ask(path).status in (303, 404)


def test_the_page_keeps_to_its_own_origin_and_names_stay_text(client):
    client.ask("do/add", client.form("settings", "add", name='"><script>'))
    page = client.ask()
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    assert page.headers["Referrer-Policy"] == "same-origin"
    assert "&#34;&gt;&lt;script&gt;" in page.text
    assert not any(words in page.text for words in ["<script>", "http"])


def test_bad_uploads_and_malformed_requests_change_nothing(client):
    camera = client.camera()
    assert client.ask(camera, b"", {"Content-Length": "50000001"}).status == 413
    assert "no photo" in client.ask(camera, b"%PDF-").text
    assert "damaged" in client.ask(camera, PHOTO[:500]).text
    with socket.create_connection((client.link.hostname, client.link.port)) as cut_off:
        path = f"{client.link.path}{client.game}{camera}"
        head = f"POST {path} HTTP/1.1\r\nHost: {client.link.netloc}\r\n"
        cut_off.sendall(f"{head}Content-Length: {len(PHOTO) + 1}\r\n\r\n".encode() + PHOTO)
    for path, body in ("do/paint", "x=1"), ("do/x", ""):
        assert "nothing was changed" in client.ask(path, body).text
    assert (
        client.ask(
            "do/paint", client.form("player?name=Blue", "paint", at="0,99", square="wheat")
        ).status
        == 409
    )
    assert nothing_is_saved()


def test_a_stale_tap_changes_nothing_and_a_stale_photo_is_asked_about(client):
    tap, camera = client.form("player?name=Blue", "paint", square="castle"), client.camera()
    undo = client.form("", "undo")
    assert [client.ask("do/paint", tap).status for _ in range(2)] == [303, 409]
    assert client.ask("do/undo", undo).status == 409
    client.send(camera, PHOTO)
    assert "Whose kingdom is this?" in client.ask().text
    assert kdscore.load(todays()).players[0].kingdom.lines() == ["C . . . ."]


def test_after_a_kill_the_next_start_goes_on_with_the_game(client, serve):
    client.send(client.camera(), PHOTO)
    client.server.process.kill()
    assert "12 of 12 dominoes" in Client(serve()).ask().text


def test_the_page_loads_while_500_connections_are_idle(client):
    with ExitStack() as idle:
        for _ in range(500):
            idle.enter_context(socket.create_connection((client.link.hostname, client.link.port)))
        assert "Blue" in client.ask().text


def test_photos_are_read_one_at_a_time(monkeypatch):
    shared = SharedState(None, NO_OPTIONS, ["Blue", "Pink", "Green"])
    inside = []
    find = reader.kingdoms_in

    def alone(picture):
        inside.append(picture)
        found = find(picture)
        assert inside == [picture]
        inside.clear()
        return found

    entry = shared.evening.current_game().entry
    monkeypatch.setattr(reader, "kingdoms_in", alone)
    with ThreadPoolExecutor() as phones:
        list(phones.map(lambda name: take_photo(shared, name, PHOTO), ["Blue", "Pink", "Green"]))
    assert entry.finished


def test_the_picture_that_is_kept_has_no_exif():
    exif = Image.Exif()
    exif[ExifTags.Base.Make] = "A camera"
    photo = BytesIO()
    Image.open(BytesIO(PHOTO)).convert("RGB").save(photo, "JPEG", exif=exif, quality=95)
    assert Image.open(photo).getexif()
    shared = SharedState(None, NO_OPTIONS, ["Blue"])
    take_photo(shared, "Blue", photo.getvalue())
    (shot,) = shared.evening.current.entry.album.shots.values()
    assert not Image.open(BytesIO(shot.jpeg)).getexif()


def test_the_server_ends_by_itself_when_idle(monkeypatch, run):
    monkeypatch.setattr(guards, "IDLE_SECONDS", 0.3)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    assert "so it ends" in run("phone", "--host", "127.0.0.1", "--port", "0").said


def test_polling_for_changes_does_not_reset_the_idle_timer():
    shared = SharedState(None, NO_OPTIONS, [])
    phone = make_app(shared).test_client()
    page = phone.get("/", follow_redirects=True)
    version = re.search('data-version="(.*?)"', page.text)[1]
    shared.last_used = 0
    news = phone.get(page.request.path, headers={"X-Version": version})
    assert (news.status_code, shared.last_used) == (204, 0)


def test_a_tap_resets_the_idle_timer():
    shared = SharedState(None, NO_OPTIONS, ["Blue"])
    address = shared.evening.current_game().address
    shared.last_used = 0
    tap = make_app(shared).test_client().post(f"/games/{address}/do/add", data={"name": "Pink"})
    assert (tap.status_code, shared.last_used > 0) == (204, True)


def test_without_the_photo_extra_phone_says_what_to_install(monkeypatch, run):
    monkeypatch.setitem(sys.modules, "kdscore.cli.phone_screen", None)
    assert 'pip install ".[photo]"' in run("phone", "--host", "127.0.0.1").said


def picture_of(output, spacing):
    """A dark terminal, in which the space between two lines has only the cell's background."""
    lines = [Text.from_ansi(line) for line in output.splitlines()]
    picture, console = Image.new("L", (80 * 6, 24 * (12 + spacing))), Console()
    for y, line in enumerate(lines):
        for x, character in enumerate(line.plain):
            style = line.get_style_at_offset(console, x)
            ink = style.color.get_truecolor().red if style.color else 255
            paper = style.bgcolor.get_truecolor().red if style.bgcolor else 0
            left, top = 6 * x, y * (12 + spacing)
            picture.paste(paper, (left, top, left + 6, top + 12 + spacing))
            for shapes, start in ("█▀", top + spacing), ("█▄", top + spacing + 6):
                if character in shapes:
                    picture.paste(ink, (left, start, left + 6, start + 6))
    return picture


@pytest.mark.parametrize(("no_colour", "spacing"), [("", 0), ("", 3), ("1", 0)])
def test_the_qr_code_fits_80_by_24_and_holds_the_link(monkeypatch, no_colour, spacing):
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("NO_COLOR", no_colour)
    child = spawn("phone", "--host", "127.0.0.1", "--port", "0", dimensions=(24, 80))
    child.expect(r"http://\S+/\r\n")
    output, link = child.before, child.after.strip()
    child.close(force=True)
    assert len(output.splitlines()) <= 22
    assert bool(set(output) & {*"█▀"}) == bool(no_colour)
    assert zxingcpp.read_barcode(picture_of(output, spacing)).text == link
