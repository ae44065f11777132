"""Writing files: never half a file, and never over something that the user wrote."""

import errno
import os
import stat
from datetime import date
from pathlib import Path

import platformdirs.windows
import pytest

from kdscore import InputError, storage
from kdscore.formats import limits
from kdscore.formats.contents import GameFile
from kdscore.formats.rule_options import RuleOptions
from kdscore.games.folder import NewGameFiles, games_folder, games_in, make_games_folder
from kdscore.games.saved_game import SavedGame
from kdscore.model.errors import SaveError, WriteError
from kdscore.output.svg import score_sheet
from kdscore.storage import save_sheet
from tests.conftest import ROOT
from tests.helpers import contents_of, judged, posix_only

OLD = "players:\n  Blue: 5\n"
NEW = "players:\n  Pink: 4\n"


@pytest.fixture(autouse=True)
def in_an_empty_folder(plain_terminal, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


def files():
    return {file.name: file.read_text("utf-8") for file in Path().iterdir()}


def saved_game(text=OLD, name="game.yaml"):
    Path(name).write_text(text, "utf-8")
    return SavedGame(name)


def test_a_save_replaces_the_file_and_leaves_no_other():
    saved = saved_game()
    assert saved.save(contents_of(NEW)) == ""
    assert files() == {"game.yaml": NEW}
    assert (saved.contents.players[0].name, saved.has_changed()) == ("Pink", False)


@pytest.mark.parametrize(
    ("number", "kind", "advice"),
    [(errno.ENOSPC, WriteError, "Make room"), (errno.EROFS, SaveError, "Choose another name")],
)
def test_a_save_that_fails_halfway_leaves_the_old_file(monkeypatch, number, kind, advice):
    def fail(_):
        raise OSError(number, "The reason")

    saved = saved_game()
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(SaveError, match=rf"^game\.yaml: .*: The reason\. {advice}") as caught:
        saved.save(contents_of(NEW))
    assert (type(caught.value), caught.value.reason) == (kind, "The reason")
    assert files() == {"game.yaml": OLD}


@pytest.mark.parametrize(("refusals", "after"), [(5, NEW), (6, OLD)])
def test_a_file_that_is_held_for_a_moment_is_waited_for(monkeypatch, refusals, after):
    pauses = []
    replace = Path.replace

    def held(draft, target):
        if len(pauses) < refusals:
            raise PermissionError(errno.EACCES, "It is in use")
        replace(draft, target)

    saved = saved_game()
    monkeypatch.setattr(storage.time, "sleep", pauses.append)
    monkeypatch.setattr(Path, "replace", held)
    try:
        saved.save(contents_of(NEW))
    except SaveError as error:
        assert (error.reason, after) == ("It is in use", OLD)
    assert (files(), sum(pauses)) == ({"game.yaml": after}, pytest.approx(1.55))


@posix_only
def test_a_save_keeps_the_files_mode_and_goes_through_a_link():
    saved_game()
    Path("game.yaml").chmod(0o640)
    Path("link.yaml").symlink_to("game.yaml")
    saved = SavedGame("link.yaml")
    saved.save(contents_of(NEW))
    assert (Path("link.yaml").is_symlink(), files()["game.yaml"]) == (True, NEW)
    assert stat.S_IMODE(Path("game.yaml").stat().st_mode) == 0o640
    assert (saved.is_at("./game.yaml"), saved.is_at("other.yaml")) == (True, False)


@posix_only
def test_a_private_file_and_its_folder_are_readable_only_by_their_user():
    file = Path("settings/kdscore/phone.json")
    for _ in "new", "again":
        storage.save_privately(file, b"{}")
    assert [stat.S_IMODE(each.stat().st_mode) for each in (file, file.parent)] == [0o600, 0o700]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("-", "^The game needs a file"),
        ("missing/game.yaml", "^missing/game.yaml: .*its folder does not exist"),
        (".", r"^\.: .*not a regular file"),
        (str(ROOT / "examples/drawing.png"), r"drawing\.png: A game cannot be saved in a photo"),
        (str(ROOT / "examples/invalid/overlap.yaml"), r"yaml:[0-9:]+ This is a move-by-move"),
    ],
)
def test_a_path_that_cannot_hold_a_game_is_refused_at_once(name, words):
    with pytest.raises(InputError, match=words):
        SavedGame(name)


def test_a_read_only_file_is_refused(monkeypatch):
    monkeypatch.setattr(os, "access", lambda _, mode: mode != os.W_OK)  # root may write anything
    with pytest.raises(SaveError, match="read-only"):
        saved_game()


def test_a_file_is_read_under_the_rules_that_are_added():
    Path("game.txt").write_text("Blue: C T T")
    assert SavedGame("game.txt", RuleOptions(("queendomino",))).contents.players


def test_a_file_that_something_else_has_changed_is_kept():
    saved = saved_game(name="game.yml")
    Path("game.yml").write_text("Notes")
    Path("game.yaml").write_text("More notes")
    notice = saved.save(contents_of(NEW))
    assert notice.startswith("game.yml was changed by something else")
    assert notice.endswith("is in game-2.yaml.")
    assert saved.save(contents_of(OLD)) == ""
    assert files() == {"game.yml": "Notes", "game.yaml": "More notes", "game-2.yaml": OLD}


@pytest.mark.parametrize("text", ["Blue: 5", '{"players": {"Blue": 5}}', '\n[["C", "W", "W"]]'])
def test_the_original_of_a_file_that_was_no_yaml_is_kept_once(text):
    saved = saved_game(text, "game.txt")
    notice = saved.save(contents_of(OLD))
    assert notice.startswith("game.txt is now a YAML")
    assert notice.endswith("as game.original.txt.")
    assert saved.save(contents_of(NEW)) == ""
    assert files() == {"game.txt": NEW, "game.original.txt": text}


@posix_only
@pytest.mark.parametrize("is_changed_meanwhile", [False, True])
def test_a_second_file_is_as_private_as_the_first(is_changed_meanwhile):
    saved = saved_game("Blue: 5", "game.txt")
    Path("game.txt").chmod(0o600)
    if is_changed_meanwhile:
        Path("game.txt").write_text("Blue: 6")
    saved.save(contents_of(NEW))
    assert [stat.S_IMODE(file.stat().st_mode) for file in Path().iterdir()] == [0o600, 0o600]


def test_a_file_of_only_comments_is_a_new_game_that_keeps_them():
    saved = saved_game("\n  # Friday\n")
    assert saved.save(saved.contents) == ""
    assert list(files().values()) == ['# Friday\nplayers: {}\nentering: ""\n']


def test_a_deleted_file_is_told_from_a_folder_that_is_out_of_reach():
    Path("stick").mkdir()
    assert not SavedGame("stick/game.yaml").is_deleted()
    saved = saved_game(name="stick/game.yaml")
    assert not saved.is_deleted()
    Path("stick/game.yaml").unlink()
    assert (saved.is_deleted(), saved.has_changed()) == (True, False)
    Path("stick").rmdir()
    with pytest.raises(SaveError, match=r"^stick/game\.yaml: .*its folder does not exist"):
        saved.is_deleted()


def test_a_new_game_is_named_by_its_first_save():
    saved = SavedGame(None)
    assert (saved.contents.date, saved.has_changed()) == (str(date.today()), False)
    assert (saved.file, SavedGame("new.yaml").contents.date) == (str(games_folder()), "")
    for day in "2026-12-04", "2026-12-05":
        saved.save(contents_of(f"date: {day}\n{OLD}"))
    assert games_in(games_folder()) == [saved.file] == [str(games_folder() / "2026-12-04.yaml")]


def test_a_days_games_are_numbered_on_even_if_one_was_deleted():
    for name in "2026-12-04-3", "2026-12-04", "2026-12-05":
        (games_folder() / f"{name}.yaml").touch()
    folder = NewGameFiles()
    days = "2026-12-04", "2026-12-04", "2026-12-05", "2026-12-06", "some day", ""
    assert [Path(folder.name_for(GameFile(date=day))).stem for day in days] == [
        "2026-12-04-4",
        "2026-12-04-5",
        "2026-12-05-2",
        "2026-12-06",
        "undated",
        "undated-2",
    ]


def test_the_games_folder_is_made_with_its_parents_or_says_why_not(monkeypatch):
    monkeypatch.setenv("KDSCORE_HOME", "one/two")
    assert games_in(games_folder()) == []
    assert make_games_folder().is_dir()
    Path("file").touch()
    monkeypatch.setenv("KDSCORE_HOME", "file")
    with pytest.raises(SaveError, match=r"^file: Cannot write"):
        make_games_folder()


def test_without_a_setting_the_games_folder_is_the_systems(monkeypatch):
    monkeypatch.delenv("KDSCORE_HOME")
    assert games_folder().name == "kdscore"
    assert games_folder().parent.name != "kdscore"


def test_on_windows_the_games_folder_has_no_authors_folder_above_it(monkeypatch):
    monkeypatch.delenv("KDSCORE_HOME")
    monkeypatch.setattr(platformdirs, "PlatformDirs", platformdirs.windows.Windows)
    monkeypatch.setattr(platformdirs.windows, "get_win_folder", lambda _: "Local")
    assert games_folder() == Path("Local/kdscore")


def test_a_folders_games_come_in_counting_order_without_its_other_files():
    games = ["a.yaml", "a-2.yaml", "a-10.yaml", "b.TXT"]
    others = ["a.original.txt", "a.original-2.txt", ".hidden.yaml", "~$log.xlsx", "sheet.svg"]
    for name in games + others:
        Path(name).touch()
    assert games_in(".") == games
    assert games_in("sheet.svg") == ["sheet.svg"]


def test_a_sheet_replaces_only_a_sheet_or_an_empty_file():
    one, other = (score_sheet(judged(text)) for text in (OLD, NEW))
    Path("sheet").touch()
    for sheet in one, other:
        save_sheet("sheet", sheet)
    assert files() == {"sheet": other}
    drawn_on = one.replace("</svg>", "<circle/>" * 200 + "</svg>")
    for text in OLD, '<svg xmlns="x"><text>A drawing</text></svg>', f"<html>{one}", drawn_on:
        Path("own.svg").write_text(text, "utf-8")
        with pytest.raises(InputError, match=r"^own\.svg: A sheet replaces only"):
            save_sheet("own.svg", one)
        assert files()["own.svg"] == text


@pytest.mark.parametrize(
    ("name", "kind", "words"),
    [
        ("a.PNG", "svg", r"^a\.PNG: This writes SVG\. Give a name such as a\.svg, or use --png\.$"),
        ("a.svg", "png", r"This writes PNG\. Give a name such as a\.png, or use --svg\.$"),
        ("a.pdf", "svg", r"such as a\.svg\.$"),
        ("-", "svg", r"Give a new name, ending in \.svg"),
    ],
)
def test_a_sheet_is_not_written_under_the_name_of_another_kind(name, kind, words):
    with pytest.raises(InputError, match=words):
        save_sheet(name, "<svg/>", kind)
    assert files() == {}


def test_a_long_sheet_is_recognised_and_replaced():
    long_sheet = score_sheet(judged("C W W F F/L L G G S/S W1 F W1 L/F F L L .\n\n" * 4))
    for _ in "new", "again":
        save_sheet("sheet.svg", long_sheet)
    assert files() == {"sheet.svg": long_sheet}


def test_a_png_sheet_is_a_picture_and_replaces_an_earlier_one():
    for text in OLD, NEW:
        save_sheet("sheet.png", score_sheet(judged(text)), "png")
    assert Path("sheet.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("owner", "refused", "action", "name"),
    [
        (Path, "mkdir", lambda: storage.make_private_folder(Path("private")), "private"),
        (Path, "open", lambda: save_sheet("sheet.svg", "<svg/>"), "sheet.svg"),
        (os, "listdir", NewGameFiles, "games"),
    ],
)
def test_a_permission_error_names_its_file(monkeypatch, owner, refused, action, name):
    def refuse(*_, **__):
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setenv("KDSCORE_HOME", "games")
    with monkeypatch.context() as patch, pytest.raises(SaveError, match=rf"{name}: Cannot write"):
        patch.setattr(owner, refused, refuse)
        action()


def test_a_folder_that_cannot_be_listed_is_returned_as_its_own_path(monkeypatch):
    def refuse(_):
        raise PermissionError

    monkeypatch.setattr(os, "listdir", refuse)
    assert games_in(Path()) == ["."]


def test_a_days_highest_number_counts_in_whatever_order_its_files_are_listed(monkeypatch):
    monkeypatch.setattr(os, "listdir", lambda _: ["2026-12-04-3.yaml", "2026-12-04.yaml"])
    assert NewGameFiles().name_for(GameFile(date="2026-12-04")).endswith("2026-12-04-4.yaml")


def test_a_file_that_only_grew_has_changed_even_at_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", len(OLD))
    saved = saved_game()
    Path("game.yaml").write_text(OLD + "  Pink: 4\n")
    assert saved.has_changed()
