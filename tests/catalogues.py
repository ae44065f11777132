"""Updates the catalogues, and starts any that is named: python -m tests.catalogues [it]"""

import ast
import sys
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from kdscore.editions.kingdomino import KINGDOMINO
from kdscore.editions.rules import EDITIONS
from kdscore.language import CATALOGUES
from kdscore.model.kingdom import Kingdom
from kdscore.model.player import Player
from kdscore.model.square import Square
from kdscore.model.text import plural

PACKAGE = CATALOGUES.parent.parent
HEADER = "# Translated by a model, and not checked by a native speaker."


def counted(noun):
    return f"{{count}} {noun}", f"{{count}} {plural(noun)}"


def in_the_source():
    """Babel's own reader of Python does not look inside f-strings."""
    for file in sorted(PACKAGE.rglob("*.py")):
        for call in ast.walk(ast.parse(file.read_text("utf-8"))):
            name = getattr(getattr(call, "func", None), "id", None)
            texts = [getattr(each, "value", None) for each in call.args] if name else []
            texts = [each if isinstance(each, str) else None for each in [*texts, None, None]]
            forms = {
                "tr": texts[0],
                "tr_later": texts[0],
                "counted": texts[1] and counted(texts[1]),
            }
            if message := forms.get(name) or (name == "tr_count" and texts[0] and tuple(texts[:2])):
                yield file.relative_to(PACKAGE), message
    for file, _, message, *_ in extract_from_dir(
        PACKAGE, [("**.html", "jinja2.ext:babel_extract")]
    ):
        yield file, message


def of_an_edition(edition):
    """An edition's words are plain data, and many are put together, so they are listed from it."""
    yield from (edition.title, edition.summary, *dict(edition.bonus_titles).values())
    yield from (*edition.nouns, plural(edition.nouns.crown), plural(edition.nouns.territory))
    yield f"the {edition.nouns.castle}"
    yield from map(counted, [edition.nouns.castle, edition.nouns.crown])
    for terrain in edition.terrains:
        yield from (str(terrain), terrain.territory, (f"{{squares}} {terrain}",) * 2)
        yield from () if terrain.scores else ("crater", counted("crater"))
    for each in *edition.bonuses, *edition.quests:
        yield from (each.title, each.summary)
    for count in edition.counts:
        yield from (count.name, counted(count.name.removesuffix("s")))
    for award in edition.awards:
        yield from (award.title, award.measured)
    for piece in edition.pieces:
        yield from (piece.name, piece.description, counted(piece.name))
        yield from (
            [word] if (word := piece.mark.strip("()"))[0].isalpha() and not piece.crowns else []
        )
    squares = tuple(Square(piece.terrains[0], 0, (piece,)) for piece in edition.pieces)
    for scorer in edition.scorers:
        yield scorer.title
        for item in scorer.items(Player("", Kingdom([squares])), {a.name for a in edition.awards}):
            yield from filter(None, [item.label, item.unit and counted(item.unit)])


def template():
    catalogue = Catalog()
    editions = KINGDOMINO, *EDITIONS.values()
    for file, message in [
        *in_the_source(),
        *(("editions", m) for e in editions for m in of_an_edition(e)),
    ]:
        catalogue.add(message, locations=[(Path(file).as_posix(), None)]).flags.clear()
    return catalogue


def read(file):
    with file.open("rb") as stream:
        return read_po(stream)


def write(file, catalogue):
    with file.open("wb") as stream:
        write_po(stream, catalogue, width=100, ignore_obsolete=True)


def new(language):
    catalogue = Catalog(
        language, project="kdscore", version="0", header_comment=HEADER, fuzzy=False
    )
    catalogue.msgid_bugs_address = catalogue.last_translator = catalogue.language_team = "kdscore"
    catalogue.revision_date = catalogue.creation_date
    return catalogue


if __name__ == "__main__":
    for file in {*CATALOGUES.glob("*.po"), *(CATALOGUES / f"{each}.po" for each in sys.argv[1:])}:
        catalogue = read(file) if file.exists() else new(file.stem)
        catalogue.update(template(), no_fuzzy_matching=True, update_creation_date=False)
        write(file, catalogue)
