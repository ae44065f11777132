"""At 360 pixels, every word stays whole and inside its button, in every language."""

import pytest

from kdscore.games.folder import games_folder

WORDS_THAT_DO_NOT_FIT = """() => {
    document.querySelectorAll("details").forEach((each) => (each.open = true));
    const found = document.documentElement.scrollWidth > innerWidth ? ["the page"] : [];
    for (const control of document.querySelectorAll("#page :is(button, .button, .levels label)")) {
        const box = control.getBoundingClientRect();
        const texts = document.createTreeWalker(control, NodeFilter.SHOW_TEXT);
        while (texts.nextNode()) {
            const text = texts.currentNode;
            if (text.parentElement.closest(".unseen, svg, .undo")) continue;
            for (const word of text.data.matchAll(/[^\\s\\-\\u00ad]+/g)) {
                const range = document.createRange();
                range.setStart(text, word.index);
                range.setEnd(text, word.index + word[0].length);
                const [piece, more] = [...range.getClientRects()].filter((each) => each.width);
                const isOutside = piece && (piece.left < box.left || piece.right > box.right);
                if (more || isOutside) found.push(word[0]);
            }
        }
    }
    return found;
}"""
PHOTOGRAPHED = "{kingdom: C L L, photo: true, unsure: [[1, 2]]}"
SEATS = f"Blue: {PHOTOGRAPHED}, Pink: 4, Yellow: {{kingdom: C L, unfinished: true}}"
GAMES = [
    f"players: {{{SEATS}, Green: {{kingdom: ., unfinished: true}}}}",
    f"players: {{Blue: {PHOTOGRAPHED}, Pink: 4}}",
    "count-first: true\nresult-shown: false\nplayers: {Blue: C L L, Pink: 4}",
    f"rules: [queendomino, age-of-giants, the-court]\nplayers: {{{SEATS}}}",
    f"rules: [origins]\nplayers: {{{SEATS}, Green: {{kingdom: ., unfinished: true}}}}",
]
PAGES = "", "settings", "who-counts", "player?name=Blue&at=1,2", "player?name=Pink", "../"


@pytest.mark.parametrize("language", ["de", "fr", "es"])
def test_every_word_fits_its_button(serve, phone, language):
    for number, text in enumerate(GAMES):
        (games_folder() / f"{number}.yaml").write_text(f"id: abcdef0{number}\n{text}")
    link = serve().link
    page = phone(link, locale=language)
    found = set()
    for number in range(len(GAMES)):
        for path in PAGES:
            assert page.goto(f"{link}games/abcdef0{number}/{path}").ok
            found.update(page.evaluate(WORDS_THAT_DO_NOT_FIT))
    page.goto(f"{link}games/abcdef01/settings")
    page.locator("#common button").first.tap()
    page.locator("#draft").wait_for()
    assert found.union(page.evaluate(WORDS_THAT_DO_NOT_FIT)) == set()


TEXTS_THAT_ARE_CUT_OFF = """() => {
    document.querySelector(".show")?.click();
    const isCutOff = (each) => {
        const { left, right, bottom } = each.getBoundingClientRect();
        const isOutside = left < 0 || right > innerWidth || bottom > innerHeight;
        return isOutside || each.scrollWidth > each.clientWidth + 1;
    };
    const texts = document.querySelectorAll("#page :is(h1, h1 span, h2 span, p, small, .onward)");
    return [...texts].filter(isCutOff).map((each) => each.textContent.trim());
}"""
LONG_NAMES = """rules: [queendomino, age-of-giants, any-dominoes]
quests: [lost-corner, local-business-forest]
players:
  Marie-Charlotte: {kingdom: C F W1/F F ., coins: 31, head-start: 115, counting: multiplies}
  Grand-père Maximilien: {score: 20, counting: neither}
  Anne-Sophie: {score: 21, counting: neither}
  Maximilienne: {score: 22, counting: neither}
"""


@pytest.mark.parametrize("language", ["de", "fr", "es"])
def test_no_name_is_cut_off_while_counting(serve, phone, tmp_path, language):
    (file := tmp_path / "a.yaml").write_text(LONG_NAMES, "utf-8")
    page = phone(serve(file).link, locale=language)
    game = page.url
    steps = [f"counting?name=Marie-Charlotte&step={number}" for number in range(8)]
    for path in *steps, "counting?name=Grand-père Maximilien", "crowning", "crowning?step=1":
        page.goto(game + path)
        assert page.locator(".step").count()
        assert page.evaluate(TEXTS_THAT_ARE_CUT_OFF) == []
