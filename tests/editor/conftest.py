import pytest

from tests.editor.driver import Editor


@pytest.fixture
def editor(tmp_path):
    """An editor on a new game, whose file is outside the games folder."""
    return Editor(tmp_path / "game.yaml")
