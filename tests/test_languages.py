"""The catalogues, how a language is chosen, and that no sentence passes them by."""

import gettext
import html
import json
import os
import re
from glob import glob
from string import Formatter

import pytest

import kdscore
from kdscore import language
from kdscore.formats.rule_options import RuleOptions
from kdscore.language import CATALOGUES, speaking
from kdscore.phone.app import make_app
from kdscore.phone.shared_state import SharedState
from tests import catalogues
from tests.conftest import ROOT
from tests.editor.driver import Editor
from tests.editor.screens import SCREENS, screen_after
from tests.helpers import spawn

FILES = sorted(CATALOGUES.glob("*.po"))
GAMES = sorted(set(glob("examples/**/*.[ycat][asx][mvt]*", root_dir=ROOT, recursive=True)))  # noqa: PTH207


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_a_catalogue_is_whole_and_current(file):
    """After a change, run python -m tests.catalogues, translate, and install again."""
    messages = [each for each in catalogues.read(file) if each.id]
    assert {each.id for each in messages} == {each.id for each in catalogues.template() if each.id}
    compiled = language._catalogue(file.stem)
    for message in messages:
        english, translated = forms(message.id), forms(message.string)
        assert all(translated) and not message.fuzzy, message.id
        assert all(placeholders(each) == placeholders(english[-1]) for each in translated), (
            message.id
        )
        used = (
            compiled.ngettext(*english, 1) if message.pluralizable else compiled.gettext(message.id)
        )
        assert used in translated


class MadeUp(gettext.NullTranslations):
    """Has no Latin letters, for just the messages that the real catalogues have."""

    def __init__(self):
        super().__init__()
        self.known = {form for message in catalogues.template() for form in forms(message.id)}

    def gettext(self, message):
        blotted = re.sub(r"(\{\w+\})|[A-Za-z]", lambda found: found[1] or "ж", message)
        return blotted if message in self.known else message

    def ngettext(self, singular, plural, count):
        return self.gettext(singular if count == 1 else plural)


@pytest.fixture(scope="module")
def catalogue():
    return MadeUp()


@pytest.fixture
def made_up(monkeypatch, catalogue):
    real = language._catalogue
    monkeypatch.setattr(
        language, "_catalogue", lambda name: catalogue if name == "de" else real(name)
    )


def english_in(text, own=""):
    """The words that are neither the user's `own`, nor squares, flags or paths."""
    text = re.sub(r"--[\w-]+|\S*/\S+|\(\w+\)|kdscore|queen: true|taken-off|totems: \S+", " ", text)
    words = set(re.findall(r"[A-Za-z][a-z]{2,}", text))
    return words - set(re.findall(r"[A-Za-z][a-z]{2,}", own))


def own_words(file):
    game = kdscore.load(file)
    return " ".join([game.title, game.date, *(each.name for each in game.players)])


@pytest.mark.usefixtures("made_up")
@pytest.mark.parametrize("file", GAMES)
def test_every_report_sheet_and_page_is_wholly_translated(run, tmp_path, file):
    said = run("score", file, "--lang", "de", "--explain", "--svg", tmp_path / "a.svg").said
    said += " ".join(re.findall(r">([^<]*)</text>", (tmp_path / "a.svg").read_text("utf-8")))
    if re.search(
        "no-connection|open-winner|taken-off|unsure|holder|tie-largest|queendomino|origins|giants",
        file,
    ):
        game = kdscore.load(file)
        (copy := tmp_path / os.path.basename(file)).write_bytes((ROOT / file).read_bytes())  # noqa: PTH119
        shared = SharedState(str(copy), RuleOptions(), [])
        shared.evening.current.entry.review()
        own = f"/games/{shared.evening.current.address}"
        phone, name = make_app(shared).test_client(), game.players[0].name
        for path in (
            "/games/",
            "/games/gone/",
            f"{own}/",
            f"{own}/settings",
            *(f"{own}/counting?name={name}&step={step}" for step in (0, 1, 3, -1)),
            f"{own}/crowning",
            f"{own}/crowning?step=1",
            f"{own}/who-counts",
            f"{own}/player?name={name}&at=1,2",
            f"{own}/counts?name={name}",
        ):
            with speaking("de"):
                page = phone.get(path, follow_redirects=True).text
            labels = re.findall(r'(?:aria-label|alt|placeholder|data-reading)="([^"]*)"', page)
            said += html.unescape(" ".join([re.sub(r"<[^>]*>", " ", page), *labels]))
    assert english_in(said, own_words(file)) == set()


@pytest.mark.usefixtures("made_up")
def test_the_editor_a_season_and_a_dynasty_are_wholly_translated(run, tmp_path):
    games = sorted(glob("examples/dynasty/*"))  # noqa: PTH207
    said = "".join(
        run(*each, *games, "--lang", "de").said
        for each in (["season"], ["season", "--list"], ["dynasty"])
    )
    keys = [
        *"Blue",
        "enter",
        *"cw1fllé",
        "escape",
        "escape",
        "ctrl+r",
        "escape",
        *"t(",
        "escape",
        "ctrl+n",
        "enter",
    ]
    keys += ["enter"] * 4 + [*"Pink: 1", "enter", "ctrl+q", "escape", *["enter"] * 3]
    with speaking("de"):
        editor = Editor(tmp_path / "game.yaml", "queendomino", "the-court")
        for key in keys:
            dialog = editor.press(key).controller.dialog
            labels = [option.label for option in dialog.options] if dialog else []
            said += " ".join([editor.screen, *labels])
    assert english_in(said, "Blue Pink Green") == set()


@pytest.mark.parametrize("name", SCREENS)
def test_each_german_screen_of_the_editor_fits_80_by_24(tmp_path, name):
    with speaking("de"):
        screen = screen_after(Editor(tmp_path / "game.yaml"), SCREENS[name])
    assert re.search("Esc (schließen|abbrechen|Menü)|Q beenden", screen)
    assert re.search({"result": "Blue gewinnt", "board": " 5  \\."}.get(name, "\\w"), screen)


def test_the_lang_option_wins_over_the_variable_and_a_pipe_gets_english(run, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "fr_FR")
    assert "scores 1 point" in run("score", "cw1f").said
    assert "marque 1 point" in spawn("score", "cw1f").read()
    monkeypatch.setenv("KDSCORE_LANG", "es")
    assert "consigue 1 punto" in run("score", "cw1f").said
    assert "erreicht 1 Punkt" in run("score", "cw1f", "--lang", "de").said
    assert "Unknown language" in run("score", "cw1f", "--lang", "xx").said


@pytest.mark.parametrize(
    "command",
    [
        "score examples/invalid/no-connection.txt --json",
        "season examples/invalid --csv",
        "check examples/invalid/holder-unknown.txt",
        "place examples/unfinished.txt 19",
    ],
)
def test_output_for_programs_is_the_same_in_german_as_in_english(run, command):
    english = run(*command.split())
    assert english.exit_code in (0, 1)
    assert run(*command.split(), "--lang", "de").output == english.output


def test_the_library_and_the_file_readers_stay_english():
    with speaking("fr"):
        result = json.loads(kdscore.judge(kdscore.loads("W W")).to_json())
        assert "has no castle" in result["players"][0]["problems"][0]["message"]
        with pytest.raises(kdscore.InputError, match="is no number"):
            kdscore.loads("Blue: 4x\nPink: 4")
