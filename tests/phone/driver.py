"""Phones that use the page's own links and forms, without a browser or a socket."""

from datetime import datetime
from secrets import token_hex
from urllib.parse import parse_qs, urlsplit

from bs4 import BeautifulSoup

import kdscore
from kdscore.formats import photos
from kdscore.formats.rule_options import RuleOptions
from kdscore.model.errors import InputError, SourceLocation
from kdscore.phone import shared_state, uploads
from kdscore.phone.app import make_app
from kdscore.phone.shared_state import SharedState
from kdscore.photo import reader
from kdscore.photo.facts import Doubt, Reading

SQUARES = {"c": "castle", "w": "wheat", "f": "forest", "l": "lake", "g": "grass", ".": "hole"}
SQUARES |= {"s": "swamp", "m": "mine", "t": "town"}

# Four legal kingdoms from one box, worth 1, 3, 3 and 6, and a photo that is cut off.
SMALL = "C W1 F", "C L1 F/. L L", "C M3 W", "C G2 W/. G G"
CUT_OFF = "cut off: W W F/L C F/G G F"
FRIDAY = [f"{grid} @ 2026-03-06 18:0{n}" for n, grid in enumerate(SMALL)]
SUNDAY = [f"{grid} @ 2026-03-08 11:0{n}" for n, grid in enumerate(SMALL)]
# The four kingdoms of a whole game.
FULL = [
    "/".join(player.kingdom.lines())
    for player in kdscore.load("examples/four-players.yaml").players
]

# The labels of controls that many tests tap.
SEASON, SETTINGS, BACK = "Season and earlier games", "Players and rules", "Back to the game"
SAVE = "Save the correction"


def stub_the_reader(monkeypatch):
    """A photo is then its grids as text, with `&` between two, and any time after `@`."""

    def time_taken(data):
        _, at, time = data.decode().partition("@")
        return datetime.fromisoformat(time.strip()) if at else None

    def reading(text):
        text = text.partition("@")[0]
        rows = tuple(tuple(row.split()) for row in text.removeprefix("cut off:").split("/"))
        cells = tuple((r, c) for r in range(1, 4) for c in range(1, 4))
        return Reading(rows, (Doubt("edge", cells, ()),) if "cut off" in text else (), ())

    def find_kingdoms(photo):
        if b"C" not in photo.data:
            raise InputError("No kingdom was found.", SourceLocation(photo.file))
        return "picture", [reading(each) for each in photo.data.decode().split("&")]

    monkeypatch.setattr(photos, "find_kingdoms", find_kingdoms)
    monkeypatch.setattr(reader, "choose_grids", lambda sightings, _: sightings)
    monkeypatch.setattr(reader, "straightened", lambda *_: b"jpeg")
    monkeypatch.setattr(uploads, "time_taken", time_taken)
    monkeypatch.setattr(shared_state, "load_networks", lambda: None)


class Computer:
    """A running `kdscore phone`. A restart drops all that it holds in memory."""

    app = None  # one for all, because its templates are slow to compile

    def __init__(self, *variants, file=None, names=""):
        Computer.app = Computer.app or make_app(None)
        self.app.testing = True
        self.shared = None
        self.restart(*variants, file=file, names=names)

    def restart(self, *variants, file=None, names=""):
        self.close()
        names = names.split(",") if names else []
        self.shared = SharedState(file and str(file), RuleOptions(variants), names)
        self.app.config["SHARED_STATE"] = self.shared

    def close(self):
        if self.shared:
            self.shared.close()

    def wait_for_the_search(self):
        self.shared._searches.submit(lambda: None).result()

    def phone(self):
        return Phone(self).open("/")


def words_of(element):
    return " ".join(element.get_text(" ").split())


class Phone:
    """What it shows stays as it is until it taps or looks again, like a page that is stale."""

    def __init__(self, computer):
        self.computer, self.client = computer, computer.app.test_client()
        self.error = ""

    def open(self, url):
        response = self.client.get(url, follow_redirects=True)
        assert response.status_code in (200, 404), response.text
        self.url = response.request.full_path
        self.page = BeautifulSoup(response.text, "html.parser").find(id="page")
        return self

    def look(self):
        return self.open(self.url)

    @property
    def text(self):
        return words_of(self.page)

    @property
    def address(self):
        return self.url.split("/")[2]

    def find(self, words, tags=("button", "a")):
        """The control with just these words, or else the first that has them."""
        controls = [each for each in self.page.find_all(tags) if not each.has_attr("disabled")]
        labels = [each.get("aria-label") or words_of(each) for each in controls]
        found = [n for n, label in enumerate(labels) if label == words]
        found += [n for n, label in enumerate(labels) if words in label]
        assert found, f"{words!r} is not among {labels}"
        return controls[found[0]]

    def tap(self, *steps, **typed):
        for words in steps:
            self.press(self.find(words), **typed)
        return self

    def press(self, control, **typed):
        if control.name == "a":
            return self.open(control["href"])
        form = control if control.name == "form" else control.find_parent("form")
        fields = {each["name"]: each.get("value", "") for each in form.select("input[name]")}
        if control.has_attr("name"):
            fields[control["name"]] = control["value"]
        return self._after(self.client.post(form["action"], data=fields | typed))

    def _after(self, response):
        assert response.status_code < 500
        self.error = response.text if response.status_code >= 400 else ""
        return self.open(response.location or self.url)

    def camera(self, name=""):
        """The address to which this screen would send a player's photo, or the gallery's."""
        label = f"Photograph the kingdom of {name}"
        found = self.page.find("input", {"aria-label": label} if name else {"multiple": True})
        return found["data-url"]

    def photograph(self, name, photo, camera=None):
        return self.send([photo], camera or self.camera(name))

    def choose(self, photos):
        """Choose photos from the gallery, all at once."""
        return self.send(photos, self.camera())

    def send(self, photos, camera):
        """Send photos as the page's script does. `notice` is the last one that they got."""
        self._photos, self._camera, read = photos, camera, []
        self.error, self.notice = "", None
        for photo in photos:
            photo_id = token_hex(4)
            outcome = self._post("", [*read, photo_id], photo)
            if outcome == "stopped":
                return self.look()
            if outcome == "read":
                read.append(photo_id)
        if read:
            self._post("/use", read)
        return self.look()

    def _post(self, route, ids, data=""):
        path, _, query = self._camera.partition("?")
        response = self.client.post(f"{path}{route}?{query}&photos={','.join(ids)}", data=data)
        assert response.status_code < 500
        if response.status_code >= 400:
            self.error = response.text
            return "not-used"
        if notice := response.json.get("notice"):
            self.notice = notice
        return response.json["outcome"]

    def say_of_the_photo(self, words):
        """Answer the question that the last photos led to, and go to their game."""
        (url,) = (each["url"] for each in self.notice["choices"] if each["label"] == words)
        return self.send(self._photos, url).open(url.partition("photo")[0])

    def paint(self, keys):
        for key in keys:
            form, value = ("mark", key) if key.isdigit() else ("paint", SQUARES[key])
            self.press(self.page.find(id=form).find("button", value=value))
        return self

    def enter(self, name, keys):
        return self.tap(f"Enter by hand {name}").paint(keys)

    def score(self, name, points):
        link = self.page.find("a", href=lambda href: _is_for(href, name))
        return self.press(link).press(self.page.select_one("#score .narrow"), points=str(points))

    def rename(self, name, new):
        field = self.page.find("input", {"aria-label": f"Rename {name}"})
        return self.press(field.find_parent("form"), name=new)

    def row(self, words):
        """A game's row in the list of games."""
        return next(each for each in self.page.select("details.card") if words in words_of(each))

    def in_row(self, words, button, **typed):
        controls = self.row(words).find_all(["a", "button"])
        return self.press(next(each for each in controls if button in words_of(each)), **typed)


def _is_for(href, name):
    return "/player" in (href or "") and parse_qs(urlsplit(href).query).get("name") == [name]


def played(phone, blue=9, pink=5):
    """Enter a score for Blue and one for Pink, which finishes a game of these two."""
    return phone.score("Blue", blue).score("Pink", pink)


def set_head_start(phone, name, points):
    """Submit a player's head start. The phone must be on the page of the players and rules."""
    field = phone.page.find("input", {"aria-label": f"{name}'s head start"})
    return phone.press(field.find_parent("form"), points=str(points))
