"""A game file in YAML, or in JSON."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from kdscore.editions.rules import ALIASES, EDITIONS, FRAME_SIZES, QUESTS
from kdscore.formats.contents import FreeText, GameFile, Identity, Secrecy
from kdscore.formats.dates import read_date
from kdscore.formats.grid.counts import keys_of
from kdscore.formats.grid.dominoes import no_records_error
from kdscore.formats.grid.notation import Notation, parse_legend, read_legend
from kdscore.formats.grid.players import check_players
from kdscore.formats.rule_options import RuleOptions, option_named
from kdscore.formats.source import Source, player_name_from_file
from kdscore.formats.yaml.grids import misplaced_key_error
from kdscore.formats.yaml.kingdom_state import STATE_KEYS
from kdscore.formats.yaml.players import (
    PERSONAL_KEYS,
    player_from,
    player_keys,
    read_players,
    read_unclaimed,
)
from kdscore.formats.yaml.record import read_record
from kdscore.formats.yaml.top_names import check_they_are_players, split_off_names
from kdscore.formats.yaml.tree import Field, Node, key_named, parse
from kdscore.model.edition import Kind
from kdscore.model.errors import InputError, match_name, normalise_key
from kdscore.model.problem import TAKEN_OFF
from kdscore.model.text import join_with_or, quoted

PROSE = (
    "id",
    "title",
    "date",
    "begun-at",
    "played",
    "notes",
    "winner",
    "changed-from",
    "have-counted",
)
_RULES = "game", "rules", "quests", "tiebreak", "misplays", "legend", "frame"
KEYS = (
    *PROSE,
    *_RULES,
    "players",
    "kingdom",
    "name",
    "draft",
    "entering",
    "unclaimed",
    "count-first",
    "result-shown",
    "imported",
    "duel-inherited",
)


class YamlFile:
    """A parsed game file. Its settings are read first, because they decide how grids are read."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.root = parse(source)
        self.fields, self.names = _top_fields(self.root)
        self.values = {name: value for name, (_, value) in self.fields.items() if not value.is_null}
        self.rules_place = self.root.place
        if naming_rules := self.fields.get("rules") or self.fields.get("game"):
            self.rules_place = naming_rules.key.place
        legend = RuleOptions(legend=_legend(self.values.get("legend")))
        self.options = legend.plus(*_options(self.values))

    def read(self, options: RuleOptions, earlier_players: int = 0) -> GameFile:
        """Read the whole file under `options`, which are those of the game that it is part of.

        Players without a name are numbered after the `earlier_players` of other files.
        """
        contents = self._read(options, earlier_players)
        is_hidden = contents.secrecy.counts_first and not self._is_shown(contents)
        return contents.with_the_result_hidden(is_hidden)

    def _is_on(self, key: str) -> bool:
        """Return whether the file has this key, with a yes as its value."""
        return key in self.values and self.values[key].is_yes()

    def _is_shown(self, contents: GameFile) -> bool:
        """Return whether a "Count first" game's result has been shown.

        Format 4 does not say, and hid a finished game's result only on its day.
        """
        if "result-shown" in self.values:
            return self.values["result-shown"].is_yes()
        day = read_date(contents.date)
        return contents.is_finished and bool(day and day < date.today())

    def _read(self, options: RuleOptions, earlier_players: int) -> GameFile:
        """Read all of the file except whether its result is hidden."""
        fields = self.fields
        values = self.values
        prose = {name: _prose(values[name], name) for name in PROSE if name in values}
        winners = (name.strip() for name in prose.get("winner", "").split("\n"))
        comments = self.source.comments(_hashes_in_text(fields, self.names))
        text = FreeText(
            title=prose.get("title", ""),
            notes=prose.get("notes", ""),
            comments=(*comments, *_earlier_result(prose.get("changed-from", ""))),
        )
        entering = fields["entering"].value.text("A name") if "entering" in fields else None
        identity = Identity(
            id=prose.get("id", "").strip(),
            begun_at=prose.get("begun-at", ""),
            played=prose.get("played", ""),
            is_imported=self._is_on("imported"),
        )
        secrecy = Secrecy(
            counts_first=self._is_on("count-first"),
            counted=tuple(prose.get("have-counted", "").splitlines()),
        )
        contents = GameFile(
            options=self.options,
            winners=tuple(name for name in winners if name),
            date=prose.get("date", ""),
            entering=entering,
            duel_is_inherited=self._is_on("duel-inherited"),
            text=text,
            identity=identity,
            secrecy=secrecy,
            places={name: key.place for name, (key, _) in fields.items()},
        )
        notation = options.notation()
        place = self.root.place
        has_players = not fields.keys().isdisjoint(["players", "kingdom", "draft", "name"])
        check_they_are_players(self.names, KEYS, notation, has_players=has_players)
        _refuse_rivals(fields, notation)
        if self.options.frame and self.options.frame not in notation.rules.frame_sizes:
            message = "These rules have no frame of this size. Remove 'frame', or change the rules."
            raise InputError(message, fields["frame"].key.place)
        if "unclaimed" in values:
            unclaimed, times = read_unclaimed(values["unclaimed"], notation)
            text = text._replace(comments=(*text.comments, *times))
            contents = contents._replace(unclaimed=tuple(unclaimed), text=text)
        if "draft" in fields:
            for edition in notation.rules.editions:
                if not edition.has_records:
                    raise no_records_error(edition.name, fields["draft"].key.place)
            players, draft = read_record(values.get("players"), fields["draft"])
            return contents._replace(players=players, draft=draft)
        if "kingdom" in fields:
            player = player_from(fields, player_name_from_file(self.source.file), place, notation)
            return contents._replace(players=(replace(player, named="name" in fields),))
        named = values.get("players", self.names)
        players = check_players(read_players(named, notation, earlier_players))
        if not players and contents.entering is None:
            message = "There are no players. Write 'players:', and below it 'Name: |' and a grid."
            raise InputError(message, contents.places.get("players", place))
        return contents._replace(players=players)


def _earlier_result(text: str) -> list[str]:
    """Return the text of `changed-from` as comment lines, or none if it is empty.

    Format 5 kept a game's earlier result there until somebody confirmed a change to it.
    """
    lines = [f"#   {line}" for line in text.splitlines()]
    return ["# changed-from:", *lines] if lines else []


def _top_fields(root: Node) -> tuple[dict[str, Field], Node]:
    """Return a file's known top-level keys, and a mapping of all others, which may be names."""
    if root.items and root.source.text.lstrip().startswith("["):  # JSON's list of rows
        return {"kingdom": Field(root, root)}, Node(root.source, root.start, pairs=[])
    if root.pairs is None:
        raise InputError("A game file is a mapping. Start it with 'players:'.", root.place)
    if root.pairs and root.pairs[0][0].value == "schema":
        message = "This is a result that kdscore printed, not a game. Give the game's own file."
        raise InputError(message, root.place)
    beside_a_kingdom = {key for e in EDITIONS.values() for key in keys_of(e.counts, e.awards)}
    beside_a_kingdom |= {*STATE_KEYS, *PERSONAL_KEYS, TAKEN_OFF}
    written = {key_named(key.value or "", beside_a_kingdom) for key, _ in root.entries()}
    keys = [*KEYS, *(key for key in beside_a_kingdom if key in written)]
    known, names = split_off_names(root, keys)
    return known.fields(keys), names


def _refuse_rivals(fields: dict[str, Field], notation: Notation) -> None:
    """Raise `InputError` for a top-level key that the rules lack, or that clashes with another.

    A player's own keys, such as `coins`, may stand at the top only beside `kingdom`.
    """
    for key in fields:
        if key in KEYS:
            continue
        if key not in player_keys(notation):
            raise InputError(f"These rules have no '{key}'.", fields[key].key.place)
        if "kingdom" not in fields:
            raise misplaced_key_error(key, fields[key].key.place)
    for key, rival in ("kingdom", "players"), ("kingdom", "draft"), ("name", "players"):
        if key in fields and rival in fields:
            message = (
                f"'{key}' cannot stand beside '{rival}'. Indent it below a player, or remove it."
            )
            raise InputError(message, fields[key].key.place)


def _options(values: dict[str, Node]) -> Iterator[RuleOptions]:
    """Yield the rule options that a file's keys set, one for each word."""
    if node := values.get("game"):
        yield _game(node)
    for key, known in ("rules", [*EDITIONS, *ALIASES]), ("quests", list(QUESTS)):
        if node := values.get(key):
            what = key.removesuffix("s")
            node.fields(known, what)  # refuses an unknown name that is switched off, too
            for word, place in node.words(what):
                yield option_named(key, word, place)
    for key in "tiebreak", "misplays":
        if node := values.get(key):
            yield option_named(key, node.text(f"'{key}'"), node.place)
    if node := values.get("frame"):
        sizes = [str(size) for size in FRAME_SIZES]
        size = match_name(node.text("'frame'"), sizes, "frame", node.place)
        yield RuleOptions(frame=int(size))


def _game(node: Node) -> RuleOptions:
    """Return the options for the edition that the key `game` names. The base game gives none.

    The name may follow the word Kingdomino.
    """
    written = node.text("'game'")
    after_the_family = re.sub(r"(?i)^\s*kingdomino\b\W*", "", written)
    if not after_the_family:
        return RuleOptions()
    for name in EDITIONS:
        if normalise_key(name) == normalise_key(after_the_family):
            return RuleOptions(variants=(name,))
    games = [name for name, edition in EDITIONS.items() if edition.kind is not Kind.VARIANT]
    message = (
        f"Unknown game {quoted(written)}. Use {join_with_or(['kingdomino', *games])}. "
        "Free text goes under 'title'."
    )
    raise InputError(message, node.place)


def _legend(node: Node | None) -> dict[str, str]:
    """Read the key `legend`, written as text or as a mapping. A missing one is empty."""
    if node is None:
        return {}
    if node.value is not None:
        return parse_legend(node.value, node.place)
    if node.pairs is None:
        raise InputError("The legend is a mapping. Write {F: wheat, T: forest}.", node.place)
    return read_legend([(k.text("A letter"), v.text("A terrain"), k.place) for k, v in node.pairs])


def _prose(node: Node, name: str) -> str:
    """Return a key's text. A list of texts is joined with line breaks."""
    lines = [node] if node.items is None else node.items
    return "\n".join(line.text(f"'{name}'") for line in lines)


def _hashes_in_text(fields: dict[str, Field], names: Node) -> set[int]:
    """Return the offsets of all names and prose that have a #, which is no comment there."""
    texts = [fields[name].value for name in (*PROSE, "name", "entering") if name in fields]
    texts += [item for text in texts for item in text.items or []]
    texts += [name for name, _ in names.entries()]
    if "players" in fields:
        texts += [name for name, _ in fields["players"].value.entries()]
    snippets = (text.snippet() for text in texts if "#" in (text.value or ""))
    return {offset for snippet in snippets for offset in snippet.offsets[:-1]}
