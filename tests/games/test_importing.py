"""What an import counts and refuses. Its sentences are tested with the command."""

import pytest

from kdscore import InputError
from kdscore.games.folder import games_folder
from kdscore.games.importing import import_logs

LOG = """\
Date,Game,Blue,Pink,Green
2026-03-06,Kingdomino,44,43,31
2026-03-07,Chess,1,0,
2026-03-13,Kingdomino,9,41,12
2026-03-20,Kingdomino,7,8,53
"""


def imported(folder, text, players=(), progress=lambda done, total: None):
    file = folder / "log.csv"
    file.write_text(text)
    return import_logs([str(file)], players, progress)


def test_an_import_counts_what_it_added_had_and_skipped(tmp_path):
    had = "date: 2026-03-13\nplayers: {Blue: 9, Pink: 41, Green: 12}"
    (games_folder() / "a.yaml").write_text(had)
    told = []
    found = imported(tmp_path, LOG, progress=lambda *said: told.append(said))
    assert (len(found.added), found.already_there, found.other_games) == (2, 1, {"Chess": 1})
    assert told == [(0, 2), (1, 2)]


def test_an_import_takes_only_the_players_that_are_named(tmp_path):
    games = imported(tmp_path, LOG, players=["Blue", "Pink"]).added
    assert {each.name for game in games for each in game.appearances} == {"Blue", "Pink"}


@pytest.mark.parametrize(
    ("text", "words"),
    [("C W W\nF F X", r"log\.csv:2.*'X'.*BG Stats"), ("C W W", r"log\.csv: This is one game")],
)
def test_a_file_that_is_no_log_is_refused_with_its_place(tmp_path, text, words):
    with pytest.raises(InputError, match=words):
        imported(tmp_path, text)
