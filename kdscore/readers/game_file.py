"""A game file in YAML."""

from collections.abc import Collection, Iterator, Mapping

from kdscore.model.bonuses import BONUSES
from kdscore.model.errors import InputError, Place, choose, nearest, plain
from kdscore.model.game import Player, Sheet
from kdscore.model.notation import Notation, merged
from kdscore.model.rules import TIEBREAKS, VARIANTS
from kdscore.model.words import quoted
from kdscore.readers.grids import checked_name, read_player, seated
from kdscore.readers.legend import parse_legend, read_legend
from kdscore.readers.record import read_record
from kdscore.readers.source import Source
from kdscore.readers.yaml_grid import read_rows
from kdscore.readers.yaml_tree import Field, Node, parse

PROSE = "title", "date", "notes"
KEYS = (
    *PROSE,
    "rules",
    "quests",
    "tiebreak",
    "legend",
    "players",
    "kingdom",
    "name",
    "draft",
    "entering",
)


def read_game_file(source: Source, legend: Mapping[str, str], seats_taken: int = 0) -> Sheet:
    root = parse(source)
    if root.pairs is None:
        raise InputError("A game file is a mapping. Start it with 'players:'.", root.place)
    _refuse_stray_grids(root)
    fields = root.fields(KEYS)
    values = {name: value for name, (_, value) in fields.items() if not value.is_null}
    prose = {name: _prose(values[name], name) for name in PROSE if name in values}
    sheet = Sheet(
        variants=_names(values.get("rules"), VARIANTS, "rule"),
        quests=_names(values.get("quests"), BONUSES, "quest"),
        tiebreak=_tiebreak(values.get("tiebreak")),
        legend=_legend(values.get("legend")),
        title=prose.get("title", ""),
        date=prose.get("date", ""),
        notes=prose.get("notes", ""),
        comments=source.comments(_hashes_in_text(fields)),
        entering=fields["entering"].value.text("A name") if "entering" in fields else None,
        places={name: key.place for name, (key, _) in fields.items()},
    )
    _refuse_rivals(fields)
    if "draft" in fields:
        players, draft = read_record(values.get("players"), fields["draft"])
        return sheet._replace(players=players, draft=draft)
    notation = Notation(merged(sheet.legend, legend))
    if "kingdom" in fields:
        return sheet._replace(players=(_from_fields(fields, source.owner, root.place, notation),))
    players = (
        seated(_players(values["players"], notation, seats_taken)) if "players" in values else ()
    )
    if not players:
        message = "There are no players. Write 'players:', and below it 'Name: |' and a grid."
        raise InputError(message, sheet.places.get("players", root.place))
    return sheet._replace(players=players)


def _refuse_stray_grids(root: Node) -> None:
    blocks = (key for key, value in root.entries() if value.style == "|")
    key = next((key for key in blocks if plain(key.text("A key")) not in KEYS), None)
    if key and not nearest(name := key.text("A key"), KEYS, cutoff=0.7):
        message = f"Unknown key {quoted(name)}. If it is a player, indent it below 'players:'."
        raise InputError(message, key.place)


def _refuse_rivals(fields: dict[str, Field]) -> None:
    for key, rival in ("kingdom", "players"), ("kingdom", "draft"), ("name", "players"):
        if key in fields and rival in fields:
            message = (
                f"'{key}' cannot stand beside '{rival}'. Indent it below a player, or remove it."
            )
            raise InputError(message, fields[key].key.place)


def _players(players: Node, notation: Notation, seats_taken: int) -> Iterator[Player]:
    if players.value is not None:
        message = "'players' needs names. Below it, write 'Name: |' and a grid for each."
        raise InputError(message, players.place)
    for name, grid in players.entries():
        yield _named(name, grid, notation)
    for number, item in enumerate(players.items or [], seats_taken + 1):
        pairs = item.entries()
        if len(pairs) == 1 and str(pairs[0][0].value).casefold() not in ("name", "kingdom"):
            yield _named(*pairs[0], notation)
        elif pairs:
            fields = item.fields(["name", "kingdom"])
            yield _from_fields(fields, f"Player {number}", item.place, notation)
        else:
            rows = read_rows(item, notation)
            if len(rows) == 1 and rows[0].faults:
                message = "This player has no grid. Write 'Name: |' and a grid, or add a 'draft'."
                raise InputError(message, item.place)
            yield read_player(f"Player {number}", item.place, rows, notation)


def _named(key: Node, value: Node, notation: Notation) -> Player:
    name = checked_name(key.text("A name"), key.place)
    if value.pairs is not None:
        fields = value.fields(["kingdom"])
        return _from_fields(fields, name, key.place, notation)
    return read_player(name, key.place, read_rows(value, notation), notation)


def _from_fields(fields: dict[str, Field], name: str, place: Place, notation: Notation) -> Player:
    if "name" in fields:
        place = fields["name"].value.place
        name = checked_name(fields["name"].value.text("A name"), place)
    rows = read_rows(fields["kingdom"].value, notation) if "kingdom" in fields else []
    return read_player(name, place, rows, notation)


def _names(node: Node | None, known: Collection[str], what: str) -> tuple[str, ...]:
    """A list of names, names between commas, or names each with a yes or no."""
    if node is None:
        return ()
    names = []
    for name, (_, value) in node.fields(known, what).items():
        answers = "true", "yes", "on", "false", "no", "off"
        if choose(value.text("An answer"), answers, "answer", value.place) in answers[:3]:
            names.append(name)
    for item in [node] if node.value is not None else node.items or []:
        words = filter(str.strip, item.text(f"A {what}").split(","))
        names += [choose(word.strip(), known, what, item.place) for word in dict.fromkeys(words)]
    return tuple(dict.fromkeys(names))


def _tiebreak(node: Node | None) -> str | None:
    return node and choose(node.text("The tie-break"), TIEBREAKS, "tie-break", node.place)


def _legend(node: Node | None) -> dict[str, str]:
    if node is None:
        return {}
    if node.value is not None:
        return parse_legend(node.value, node.place)
    if node.pairs is None:
        raise InputError("The legend is a mapping. Write {F: wheat, T: forest}.", node.place)
    return read_legend([(k.text("A letter"), v.text("A terrain"), k.place) for k, v in node.pairs])


def _prose(node: Node, name: str) -> str:
    lines = [node] if node.items is None else node.items
    return "\n".join(line.text(f"'{name}'") for line in lines)


def _hashes_in_text(fields: dict[str, Field]) -> set[int]:
    """Where a # is part of a name or of prose. In a grid it starts a comment."""
    texts = [fields[name].value for name in (*PROSE, "name", "entering") if name in fields]
    texts += [item for text in texts for item in text.items or []]
    if "players" in fields:
        texts += [name for name, _ in fields["players"].value.entries()]
    snippets = (text.snippet() for text in texts if "#" in (text.value or ""))
    return {offset for snippet in snippets for offset in snippet.offsets[:-1]}
