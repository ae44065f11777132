"""Evenings that between them use every control of the phone page. Photos are stubbed as text."""

from typing import NamedTuple

from tests.phone.driver import CUT_OFF, SMALL

BLUE, PINK, GREEN, YELLOW = SMALL


class Tap(NamedTuple):
    selector: str
    photos: tuple[str, ...] = ()  # for the camera or the gallery that it opens


class Fill(NamedTuple):
    selector: str
    text: str


class Happens(NamedTuple):
    """The name of a method of `Replay`, for what is no tap of this phone."""

    what: str


class Evening(NamedTuple):
    names: str
    steps: list
    earlier: tuple[str, ...] = ()  # the games of other days


def tap(words):
    return Tap(f":is(a, button, summary):has-text('{words}'):visible")


def labelled(words):
    return Tap(f"[aria-label^='{words}']")


def photo(name, *photos):
    return Tap(f"label:has([data-player='{name}'])", photos)


def gallery(*photos):
    return Tap("#gallery", photos)


def board_of(name):
    return Tap(f"a.button[href*='/player?name={name}']")


def paint(*words):
    return [Tap(f":is(#paint, #mark) button[value='{word}']") for word in words]


def score(name, points):
    return [board_of(name), Fill("#points", str(points)), Tap("#score .narrow")]


def dated(photos, day):
    return [f"{grid} @ 2026-03-{day} 18:0{minute}" for minute, grid in enumerate(photos)]


SETTINGS, SEASON = labelled("Players and rules"), labelled("Season and")
DONE, BACK = Tap("#done button"), labelled("Back to the game")
UNDO, REDO = labelled("Undo"), labelled("Redo")
GO_ON, SHOW = Tap(".on"), labelled("Show the answer")
CLOSE_THE_SETTINGS = Tap("main > a.primary")
SAVE, CANCEL = Tap("#save-draft button"), Tap("#cancel-draft button")

EVENINGS = {
    "photos": Evening(
        "Blue,Pink,Green",
        [
            photo("Blue", CUT_OFF),
            Tap("[action$=start_over] button"),
            DONE,
            photo("Blue", YELLOW),
            photo("Pink", "C W1 F L L"),
            tap("Take off"),
            tap("Finish without"),
            Tap("button.sum"),
            Tap(".taps a:nth-of-type(2)"),
            *paint("0"),
            DONE,
            SAVE,
            Tap("#answers button"),
            tap("as it lies"),
            SAVE,
        ],
    ),
    "a correction": Evening(
        "Blue,Pink",
        [
            photo("Blue", YELLOW),
            photo("Pink", PINK),
            tap("Wrong player"),
            Tap("[name=other]"),
            UNDO,
            REDO,
            CANCEL,
            board_of("Blue"),
            photo("Blue", BLUE),
            DONE,
            SEASON,
            tap("Go on correcting"),
            SEASON,
            SAVE,
            BACK,
            SETTINGS,
            tap("Harmony"),
            Happens("restart"),
            Tap("#lost-draft button"),
            CLOSE_THE_SETTINGS,
            tap("Next game"),
            tap("Open the last game"),
        ],
    ),
    "one square too many": Evening(
        "",
        [
            tap("Go on entering"),
            *paint("forest"),
            tap("one square too many"),
            Tap(".choice"),
            DONE,
            tap("Start another game"),
        ],
        (
            "players:\n  Pink: 4\n  Green: {kingdom: ., unfinished: true}\n"
            "  Blue: {kingdom: wwww1m/gwf1ww/w1f1fcw/wf1flg1/g2wggg,"
            " unfinished: true, entered: {}}",
        ),
    ),
    "taps": Evening(
        "Blue,Pink",
        [
            board_of("Blue"),
            *paint("castle", "wheat", "1", "forest", "hole"),
            labelled("row 1, column 1"),
            tap("Move squares"),
            tap("Insert a hole here"),
            *paint("hole", "lake"),
            UNDO,
            REDO,
            DONE,
            tap("Go on entering"),
            DONE,
            tap("was left out"),
            tap("Correct it"),
            DONE,
            tap("The rest are holes"),
            board_of("Pink"),
            Fill("#points", "5"),
            Tap("[data-sign='+']"),
            Fill("#points", "5+2"),
            DONE,
        ],
    ),
    "Queendomino": Evening(
        "Blue,Pink,Green",
        [
            SETTINGS,
            Tap("#which-game summary"),
            Tap("#games button:nth-of-type(2)"),
            CLOSE_THE_SETTINGS,
            board_of("Blue"),
            *paint("castle", "town"),
            labelled("5-point building"),
            tap("What the pieces do"),
            *paint("forest", "hole", "hole"),
            DONE,
            Fill("[name=coins]", "7"),
            DONE,
            *score("Blue", 30),
            tap("Yes, replace it"),
            board_of("Blue"),
            tap("Clear the score"),
            tap("Leave it as it is"),
            tap("Clear the score"),
            tap("Yes, clear it"),
        ],
    ),
    "a tie, and the next game": Evening(
        "Blue,Pink",
        [
            *score("Blue", 5),
            *score("Pink", 5),
            Tap(".choice >> nth=2"),
            SETTINGS,
            Fill(".head-start [name=points]", "3"),
            CLOSE_THE_SETTINGS,
            CANCEL,
            tap("Next game"),
            *score("Blue", 1),
            *score("Pink", 2),
            SETTINGS,
            Fill("#add [name=name]", "Green"),
            Tap("#add button"),
            SAVE,
        ],
    ),
    "the settings": Evening(
        "",
        [
            tap("Next game"),
            Tap("a.rules"),
            Tap(".chips button"),
            tap("More names"),
            Fill("#add [name=name]", "Tall"),
            Tap("#add button"),
            labelled("Remove Pink"),
            tap("Harmony"),
            UNDO,
            REDO,
            Tap("#rare summary"),
            tap("Ties:"),
            tap("Age of Giants"),
            Tap("#quests summary"),
            Tap("#colours summary"),
            labelled("Tall: Orange"),
            Tap("#code summary"),
            Fill("[aria-label='Rename Blue']", "Small"),
            CLOSE_THE_SETTINGS,
            *score("Small", 3),
            SETTINGS,
            labelled("Remove Small"),
            tap("Yes, remove"),
            Tap("#household summary"),
            labelled("Remove H from"),
            tap("Yes, remove"),
        ],
        (
            "players: {A: 1, B: 2, C: 3, D: 4, E: 5, F: 6, G: 7, H: 8}",
            "players: {Blue: 1, Pink: 2}",
        ),
    ),
    "counting": Evening(
        "Blue,Pink",
        [
            SETTINGS,
            tap("Count first"),
            CLOSE_THE_SETTINGS,
            *score("Blue", 5),
            photo("Pink", "C W1 F"),
            tap("Count together"),
            Tap("[name=level-pink][value=multiplies]"),
            GO_ON,
            GO_ON,
            Tap("[data-thing=squares]"),
            Tap("[data-thing=crowns]"),
            Tap(".numeral:visible:not([data-right])"),
            Tap(".numeral:visible[data-right]"),
            SHOW,
            GO_ON,
            labelled("One step back"),
            labelled("Skip"),
            GO_ON,
            GO_ON,
            Tap("[data-total='1']"),
            SHOW,
            labelled("One step back"),
            GO_ON,
            SHOW,
            GO_ON,
            labelled("One step back"),
            labelled("Stop counting"),
            tap("Next game"),
            SETTINGS,
            tap("Who counts?"),
            GO_ON,
            CLOSE_THE_SETTINGS,
            *score("Blue", 5),
            *score("Pink", 5),
            tap("Count with Pink"),
            GO_ON,
            SHOW,
            GO_ON,
            labelled("They are equal"),
            labelled("Stop counting"),
            tap("Next game"),
            *score("Blue", 5),
            *score("Pink", 6),
            tap("without counting"),
            tap("Yes, show it"),
            tap("Share the result"),
            tap("Save the picture"),
            tap("BG Stats"),
        ],
    ),
    "the gallery": Evening(
        "Blue,Pink",
        [
            gallery(*dated([BLUE], "06"), *dated([PINK], "08")),
            gallery(*dated([BLUE, PINK], "06")),
            Tap("[id^=unclaimed] .names button"),
            Tap("[id^=unclaimed] .names button:enabled"),
            tap("Next game"),
            gallery(*dated([BLUE], "06")),
            Tap(".kept button:has-text('Use it again')"),
            Tap("[id^=unclaimed] .names button"),
            Tap("#whole-table", (f"{PINK} & {GREEN} & {YELLOW}",)),
            tap("Replace a kingdom"),
            tap("Replace for Blue"),
            tap("Leave this kingdom out"),
            Fill("[id^=new-] [name=name]", "Tall"),
            Tap("[id^=new-] button"),
        ],
    ),
    "the season": Evening(
        "",
        [
            tap("Yes, the game is over"),
            SEASON,
            tap("This year"),
            tap("This year"),
            tap("Share the season"),
            tap("Older"),
            Tap("details[id^=game-] > summary"),
            Fill("[type=date]", "2026-01-01"),
            Tap("[action$=redate] button"),
            SAVE,
            SEASON,
            tap("Older"),
            tap("Newer"),
            Tap("details[id^=game-] > summary"),
            tap("Delete it"),
            tap("Yes, delete it"),
            Tap("details[id^=game-] > summary"),
            tap("Open it"),
            tap("Next game"),
            tap("Open the last game"),
            *score("Blue", 70),
            SAVE,
            tap("Go to the current game"),
            *score("Blue", 1),
            SEASON,
            tap("Start another game"),
            SEASON,
            BACK,
        ],
        (
            *(f"players: {{Blue: {points}, Pink: 1}}" for points in range(2, 23)),
            "players: {Blue: 1, Pink: 2}\nentering: ''",
        ),
    ),
    "a game that waits": Evening(
        "Blue,Pink",
        [SEASON, Tap("#waiting a"), tap("Then Blue would win"), SEASON],
        ("players: {Blue: C G2 W, Green: W M3 C F F F/. . . . . W1}",),
    ),
    "accidents": Evening(
        "Blue,Pink",
        [
            Happens("lose_the_photos"),
            photo("Blue", BLUE),
            tap("Save to the phone"),
            Tap(".kept .close"),
            tap("Keep"),
            Happens("let_the_photos_through"),
            Happens("lose_the_folder"),
            *score("Pink", 2),
            tap("Try again"),
            Tap(".toast:visible .close"),
            Happens("find_the_folder"),
            board_of("Blue"),
            Happens("another_phone_deletes_the_game"),
            photo("Blue", GREEN),
            tap("Use the photo"),
        ],
    ),
}
