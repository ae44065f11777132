"""A game file in YAML, read and written."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace

from kdscore.editions.rules import EDITIONS, QUESTS, TIEBREAKS
from kdscore.formats.contents import GameFile, RuleOptions
from kdscore.formats.grids import check_players, checked_name, read_player
from kdscore.formats.notation import Notation, parse_legend, read_legend
from kdscore.formats.record import read_record
from kdscore.formats.source import Source
from kdscore.formats.yaml_grid import read_rows
from kdscore.formats.yaml_tree import Field, Node, parse
from kdscore.model.errors import InputError, SourceLocation, match_name, nearest, normalise_key
from kdscore.model.game import Player
from kdscore.model.kingdom import Kingdom
from kdscore.model.text import quoted

_NOT_TEXT_TO_YAML = {"y", "n", "yes", "no", "true", "false", "on", "off", "null"}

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


class YamlFile:
    """Its settings are read first, because they decide how the grids are read."""

    def __init__(self, source: Source) -> None:
        self.source, self.root = source, parse(source)
        self.fields = _top_fields(self.root)
        self.values = {name: value for name, (_, value) in self.fields.items() if not value.is_null}
        self.options = RuleOptions(
            variants=_names(self.values.get("rules"), EDITIONS, "rule"),
            quests=_names(self.values.get("quests"), QUESTS, "quest"),
            tiebreak=_tiebreak(self.values.get("tiebreak")),
            legend=_legend(self.values.get("legend")),
        )

    def read(self, options: RuleOptions, earlier_players: int = 0) -> GameFile:
        """The whole file, under the rules of the game that it is part of."""
        fields, values = self.fields, self.values
        prose = {name: _prose(values[name], name) for name in PROSE if name in values}
        contents = GameFile(
            options=self.options,
            title=prose.get("title", ""),
            date=prose.get("date", ""),
            notes=prose.get("notes", ""),
            comments=self.source.comments(_hashes_in_text(fields)),
            entering=fields["entering"].value.text("A name") if "entering" in fields else None,
            places={name: key.place for name, (key, _) in fields.items()},
        )
        _refuse_rivals(fields)
        if "draft" in fields:
            players, draft = read_record(values.get("players"), fields["draft"])
            return contents._replace(players=players, draft=draft)
        notation, place = options.notation(), self.root.place
        if "kingdom" in fields:
            player = _from_fields(fields, self.source.owner, place, notation)
            return contents._replace(players=(replace(player, named="name" in fields),))
        found = (
            _players(values["players"], notation, earlier_players) if "players" in values else []
        )
        if not (players := check_players(found)) and contents.entering is None:
            message = "There are no players. Write 'players:', and below it 'Name: |' and a grid."
            raise InputError(message, contents.places.get("players", place))
        return contents._replace(players=players)


def _top_fields(root: Node) -> dict[str, Field]:
    if root.items and root.source.text.lstrip().startswith("["):  # JSON's list of rows
        return {"kingdom": Field(root, root)}
    if root.pairs is None:
        raise InputError("A game file is a mapping. Start it with 'players:'.", root.place)
    if root.pairs and root.pairs[0][0].value == "schema":
        message = "This is a result that kdscore printed, not a game. Give the game's own file."
        raise InputError(message, root.place)
    _refuse_stray_grids(root)
    return root.fields(KEYS)


def _refuse_stray_grids(root: Node) -> None:
    blocks = (key for key, value in root.entries() if value.style == "|")
    key = next((key for key in blocks if normalise_key(key.text("A key")) not in KEYS), None)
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


def _players(players: Node, notation: Notation, earlier_players: int) -> Iterator[Player]:
    if players.value is not None:
        message = "'players' needs names. Below it, write 'Name: |' and a grid for each."
        raise InputError(message, players.place)
    for name, grid in players.entries():
        yield _named(name, grid, notation)
    for number, item in enumerate(players.items or [], earlier_players + 1):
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


def _from_fields(
    fields: dict[str, Field], name: str, place: SourceLocation, notation: Notation
) -> Player:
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
        if match_name(value.text("An answer"), answers, "answer", value.place) in answers[:3]:
            names.append(name)
    for item in [node] if node.value is not None else node.items or []:
        words = filter(str.strip, item.text(f"A {what}").split(","))
        names += [
            match_name(word.strip(), known, what, item.place) for word in dict.fromkeys(words)
        ]
    return tuple(dict.fromkeys(names))


def _tiebreak(node: Node | None) -> str | None:
    return node and match_name(node.text("The tie-break"), TIEBREAKS, "tie-break", node.place)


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


def write_game_file(contents: GameFile) -> str:
    """The text of a game file.

    PyYAML's emitter would leave odd spaces unescaped, which the reader turns into plain ones.
    """
    options, notation = contents.options, contents.options.notation()
    lines = [*contents.comments, *(f"# {line}" for line in contents.unread)]
    for key, prose in ("title", contents.title), ("date", contents.date), ("notes", contents.notes):
        if prose:
            lines.append(f"{key}: {_scalar(prose)}")
    for key, names in ("rules", options.variants), ("quests", options.quests):
        if names:
            lines.append(f"{key}: [{', '.join(names)}]")
    if options.tiebreak:
        lines.append(f"tiebreak: {options.tiebreak}")
    if options.legend:
        entries = (f"{_scalar(key)}: {_scalar(word)}" for key, word in options.legend.items())
        lines.append(f"legend: {{{', '.join(entries)}}}")
    lines.append("players:" if contents.players else "players: {}")
    for player in contents.players:
        lines.append(f"  {_scalar(player.name)}: |")
        lines += [f"    {row}" for row in _rows(player.kingdom, notation)]
    if contents.entering is not None:
        lines.append(f"entering: {_scalar(contents.entering)}")
    return "\n".join(lines) + "\n"


def _rows(kingdom: Kingdom, notation: Notation) -> list[str]:
    words = [[notation.spell(square) for square in row] for row in kingdom.rows]
    width = max(2, *(len(word) for row in words for word in row))
    return [" ".join(word.ljust(width) for word in row).rstrip() for row in words]


def _scalar(text: str) -> str:
    """Quoted unless every YAML reader would take it for this very text."""
    if re.fullmatch(r"[^\W\d_]\w*(?: \w+)*", text) and text.casefold() not in _NOT_TEXT_TO_YAML:
        return text
    return '"' + "".join(map(_escaped, text)) + '"'


def _escaped(character: str) -> str:
    if character == '"':
        return '\\"'
    plain = character.isprintable() and character != "\\"
    return character if plain else character.encode("unicode_escape").decode()
