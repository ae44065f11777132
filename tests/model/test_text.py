import pytest

from kdscore.model import text
from kdscore.model.errors import InputError, SourceLocation, match_name, nearest


@pytest.mark.parametrize(
    ("one", "many"),
    [
        ("crown", "crowns"),
        ("domino", "dominoes"),
        ("territory", "territories"),
        ("caveman", "cavemen"),
        ("shaman", "shamans"),
        ("fish", "fish"),
        ("shepherdess", "shepherdesses"),
    ],
)
def test_a_noun_is_plural_for_every_count_but_one(one, many):
    assert [text.pluralise(n, one) for n in (0, 1, 2)] == [f"0 {many}", f"1 {one}", f"2 {many}"]


def test_a_list_is_joined_with_commas_and_a_final_conjunction():
    assert text.join_with_and([1]) == "1"
    assert text.join_with_and([1, 2, 3]) == "1, 2 and 3"
    assert text.join_with_or([1, 2]) == "1 or 2"


def test_text_is_shortened_only_past_its_limit():
    assert text.shortened("Yellow", 6) == "Yellow"
    assert text.shortened("Yellows", 6) == "Yel..."
    assert text.quoted("w" * 40) == f"'{'w' * 40}'"
    assert text.quoted("w" * 41) == f"'{'w' * 37}...'"


def test_control_characters_and_invisible_characters_are_escaped():
    assert text.printable("Blé\x1b[2J") == r"Blé\x1b[2J"
    assert text.quoted("Blé\u200b") == r"'Blé\u200b'"


def test_names_are_compared_without_case_or_the_encoding_of_their_accents():
    assert text.fold_case("BLE\u0301") == text.fold_case("blé") != text.fold_case("ble")
    assert text.without_accents("Blé") == "ble"


def test_a_known_name_is_matched_in_any_spelling_and_a_slip_gets_advice():
    known = ["mighty-duel", "harmony"]
    place = SourceLocation("game.txt", 2)
    assert match_name("Mighty Duel", known, "rule") == "mighty-duel"
    for word, advice in (
        ("harmoni", "Did you mean 'harmony'?"),
        ("x", "Use mighty-duel or harmony."),
    ):
        with pytest.raises(InputError) as caught:
            match_name(word, known, "rule", place)
        assert str(caught.value) == f"game.txt:2: Unknown rule '{word}'. {advice}"
        assert (caught.value.place, caught.value.line, caught.value.column) == (place, 2, None)
    assert nearest("harmoni", known, cutoff=0.9) is None
