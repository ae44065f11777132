"""YAML as a tree of text that keeps its places. This is the only YAML parser.

Loading YAML the usual way would turn the names `No` and `010` into other types and drop a
repeated key. Building the tree from events also lets us stop at a limit straight away.
"""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

import yaml

from kdscore.formats import limits
from kdscore.formats.grid.lines import FENCE
from kdscore.formats.source import Snippet, Source
from kdscore.model.errors import InputError, SourceLocation, match_name, nearest, normalise_key
from kdscore.model.text import quoted

KINGDOM_KEYS = "kingdom", "grid", "board"
YES = "true", "yes", "on"
_NO = "false", "no", "off"
_SYNONYMS = dict.fromkeys(KINGDOM_KEYS, "kingdom") | {"color": "colour"}

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_HARMLESS_TAGS = {None, *(f"tag:yaml.org,2002:{tag}" for tag in ["str", "int", "seq", "map"])}
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89abAB]")
_NESTING = f"nesting {limits.NESTING} deep"
_BEFORE_THE_TEXT = re.compile(r"(?:[&!]\S*\s+)*(?:[|>][^\n]*|[\"'])?")


class Node(NamedTuple):
    """A piece of YAML with its offsets in the file: text, a list or a mapping."""

    source: Source
    start: int
    end: int = 0
    value: str | None = None  # set for text, as `items` is for a list and `pairs` for a mapping
    style: str = ""  # the quote or the sign of a block; empty for plain text
    items: list["Node"] | None = None
    pairs: list[tuple["Node", "Node"]] | None = None

    @property
    def place(self) -> SourceLocation:
        """Return the file, line and column at which the node starts."""
        return self.source.place(self.start)

    @property
    def is_null(self) -> bool:
        """Return whether the node is empty, or an unquoted `~` or `null`."""
        return not self.style and self.value in ("", "~", "null", "Null", "NULL")

    def text(self, what: str) -> str:
        """Return the node's text, or raise an `InputError` that says that `what` must be text."""
        if self.value is None:
            raise InputError(f"{what} must be text. Put it in quotes.", self.place)
        return self.value

    def is_yes(self) -> bool:
        """Return whether the text is true, yes or on.

        Any but these and their opposites is refused.
        """
        return match_name(self.text("An answer"), YES + _NO, "answer", self.place) in YES

    def words(self, what: str) -> Iterator[tuple[str, SourceLocation]]:
        """Yield each name that the node gives, with its place. `what` names them in an error.

        The node is a list of names, names between commas, or names that each have a yes or a no.
        """
        for key, value in self.entries():
            if value.is_yes():
                yield key.text(f"A {what}"), key.place
        items = self.items if self.value is None else [self]
        for item in items or []:
            words = (word.strip() for word in item.text(f"A {what}").split(","))
            yield from ((word, item.place) for word in dict.fromkeys(words) if word)

    def snippet(self) -> Snippet:
        """Return the node's text, with each character traced back to its offset in the file."""
        text = self.value or ""
        written = self.source.text
        prefix = _BEFORE_THE_TEXT.match(written, self.start, self.end)
        at = prefix.end() if prefix else self.start
        offsets = []
        for character in text:
            found = -1
            if not character.isspace():
                found = written.find(character, at, min(at + 200, self.end))
            if found < 0:  # a space, or a character that the file has as an escape
                offsets.append(at)
            else:
                offsets.append(found)
                at = found + 1
        return Snippet(text, self.source, [*offsets, at])

    def entries(self) -> list[tuple["Node", "Node"]]:
        """Return a mapping's keys with their values, or none for any other node.

        Pairs that `<<` merges in come first, unless the mapping overrides them.
        """
        own = [(key, value) for key, value in self.pairs or [] if key.value != "<<" or key.style]
        seen = {key.value for key, _ in own}
        merged = []
        for key, value in self.pairs or []:
            if key.value != "<<" or key.style:
                continue
            for mapping in value.items or [value]:
                if mapping.pairs is None:
                    raise InputError("Only a mapping can be merged with <<.", key.place)
                new = [pair for pair in mapping.entries() if pair[0].value not in seen]
                seen.update(name.value for name, _ in new)
                merged += new
        return merged + own

    def fields(self, known: Collection[str], what: str = "key") -> dict[str, "Field"]:
        """Return a mapping's entries by their known names.

        An unknown or repeated key is refused.
        """
        found: dict[str, Field] = {}
        for key, value in self.entries():
            name = _key_name(key, known, what)
            if name in found:
                first = found[name].key.place.line
                message = f"The {what} {quoted(name)} is already on line {first}. Keep one."
                raise InputError(message, key.place)
            found[name] = Field(key, value)
        return found


def key_named(word: str, known: Collection[str]) -> str | None:
    """Return the known key that a word spells or is another word for, or None."""
    spelt = normalise_key(word)
    spelt = _SYNONYMS.get(spelt, spelt)
    return next((name for name in known if normalise_key(name) == spelt), None)


def unknown_key(key: Node, known: Collection[str], advice: str = "") -> InputError:
    """Return the error for an unknown key. It names only the nearest of the many known keys."""
    word = key.text("A key")
    if guess := nearest(word, known):
        hint = f"Did you mean '{guess}'?"
    else:
        hint = f"Remove it, or correct it: the nearest key is '{nearest(word, known, cutoff=0)}'."
    return InputError(f"Unknown key {quoted(word)}. {hint} {advice}".strip(), key.place)


def _key_name(key: Node, known: Collection[str], what: str) -> str:
    """Return the known name that a key spells, or raise `InputError` about an unknown `what`."""
    word = key.text(f"A {what}")
    if what != "key":
        return match_name(word, known, what, key.place)
    name = word if word in known else key_named(word, known)
    if not name:
        raise unknown_key(key, known)
    return name


class Field(NamedTuple):
    """One entry of a mapping."""

    key: Node
    value: Node


def parse(source: Source) -> Node:
    """Parse the one document of a file into a tree. Bad YAML raises `InputError` with its place."""
    text = re.sub(rf"(?m)^{FENCE} *$", lambda fence: " " * len(fence[0]), source.text)
    try:
        return _Builder(source, _events(text)).document()
    except yaml.MarkedYAMLError as error:
        raise _explained(error, source) from None
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        if isinstance(error, InputError):
            raise
        message = "This is not valid YAML. Look for a stray character or backslash."
        raise InputError(message, SourceLocation(source.file)) from None


def skim(text: str, keys: tuple[str, ...]) -> dict[str, Any]:
    """Return the values of these top-level keys, without places or checks. It never raises.

    It is for thousands of files, of which `parse` would take five times as long. A value is text,
    a dictionary, or None for anything else. If the text is not valid YAML, each line that starts
    with one of the keys is read alone, so that a damaged game still shows which game it is.
    """
    top = _plain_mapping(text)
    if top is None:
        top = {}
        for line in reversed(text.splitlines()):
            if line.casefold().startswith(keys):
                top |= _plain_mapping(line) or {}
    return {key.casefold(): value for key, value in top.items() if key.casefold() in keys}


def _plain_mapping(text: str) -> dict[str, Any] | None:
    """Return a YAML mapping as nested dictionaries, or None if it is none or is past a limit."""
    open_collections: list[list[Any]] = []  # the values that each has so far
    with suppress(yaml.YAMLError, ValueError, OverflowError):
        for event in islice(_events(text), 2 * limits.VALUES):
            value: object = None
            if isinstance(event, yaml.ScalarEvent):
                value = event.value
            elif isinstance(event, yaml.CollectionStartEvent):
                open_collections.append([])
                if len(open_collections) > limits.NESTING:
                    return None
                continue
            elif isinstance(event, yaml.MappingEndEvent):
                values = open_collections.pop()
                pairs = zip(values[::2], values[1::2], strict=True)
                value = {key: each for key, each in pairs if isinstance(key, str)}
            elif isinstance(event, yaml.SequenceEndEvent):
                open_collections.pop()
            elif not isinstance(event, yaml.AliasEvent):
                continue  # the start of the document
            if not open_collections:
                return value if isinstance(value, dict) else None
            open_collections[-1].append(value)
    return None


def _events(text: str) -> Iterator[Any]:
    """Return the parser's events for YAML or JSON. Iterating raises `YAMLError` for bad text."""
    loader = _LOADER
    if _SURROGATE_ESCAPE.search(text):  # how JSON writes an emoji, which libyaml refuses
        loader = yaml.BaseLoader
    if text.lstrip().startswith(("{", "[")):  # JSON may be indented with tabs
        text = re.sub(r"(?m)^\t+", lambda tabs: " " * len(tabs[0]), text)
    return iter(loader(text).get_event, None)


class _Size(NamedTuple):
    """How much a node holds, for checking the limits."""

    values: int
    characters: int
    depth: int


class _Builder:
    """Builds the tree from the parser's events, and stops at a limit.

    An alias counts at the size of what it stands for, so that a small file cannot expand without
    end.
    """

    def __init__(self, source: Source, events: Iterator[Any]) -> None:
        self.source = source
        self.events = events
        self.anchors: dict[str, tuple[Node, _Size]] = {}
        self.values = 0
        self.characters = 0

    def document(self) -> Node:
        """Return the root node, which is empty text for an empty file.

        A second document is refused.
        """
        root = None
        for event in self.events:
            if isinstance(event, yaml.NodeEvent):
                node, _ = self._node(event, 1)
                if root and not node.is_null:
                    raise InputError("A file holds one game. Split it at the ---.", node.place)
                root = root or node
        return root or Node(self.source, 0, value="")

    def _node(self, event: Any, depth: int) -> tuple[Node, int]:
        """Build the node that starts with this event. Return it and its deepest nesting level."""
        node = Node(self.source, event.start_mark.index, event.end_mark.index)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(str(event.anchor), node, depth)
        if event.tag not in _HARMLESS_TAGS:
            message = "YAML takes a leading ! for a tag. Put the text in quotes."
            raise InputError(message, node.place)
        values_before = self.values
        characters_before = self.characters
        deepest = depth - 1
        if isinstance(event, yaml.ScalarEvent):
            self._count(node, _Size(1, len(event.value), 0))
            node = node._replace(value=_paired(event.value), style=event.style or "")
        else:
            self._count(node, _Size(1, 0, depth))
            children = []
            deepest = depth
            while not isinstance(inner := next(self.events), yaml.CollectionEndEvent):
                child, reach = self._node(inner, depth + 1)
                children.append(child)
                deepest = max(deepest, reach)
            if isinstance(event, yaml.SequenceStartEvent):
                node = node._replace(items=children)
            else:
                node = node._replace(pairs=list(zip(children[::2], children[1::2], strict=True)))
        if event.anchor:
            values = self.values - values_before
            characters = self.characters - characters_before
            self.anchors[event.anchor] = node, _Size(values, characters, deepest - depth)
        return node, deepest

    def _alias(self, anchor: str, here: Node, depth: int) -> tuple[Node, int]:
        """Return the node that an alias stands for and its deepest level, and count its size."""
        if anchor not in self.anchors:
            message = f"There is no anchor {quoted('&' + anchor)} above. If * is text, quote it."
            raise InputError(message, here.place)
        node, size = self.anchors[anchor]
        self._count(here, size._replace(depth=depth + size.depth))
        return node, depth + size.depth

    def _count(self, node: Node, size: _Size) -> None:
        """Add a node's size to the totals, and raise `InputError` if that passes a limit."""
        self.values += size.values
        self.characters += size.characters
        if size.depth > limits.NESTING:
            raise _past(_NESTING, node.place)
        if self.values > limits.VALUES:
            raise _past(f"{limits.VALUES} values, aliases included", node.place)
        if self.characters > limits.FILE_BYTES:
            raise _past(f"{limits.FILE_SIZE}, aliases included", node.place)


def _paired(text: str) -> str:
    """Return the text with each pair of UTF-16 surrogates joined into its character."""
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass")


def _past(limit: str, place: SourceLocation) -> InputError:
    """Return the error that says that the file is past this limit."""
    return InputError(f"This is past the limit of {limit}. Simplify it.", place)


def _explained(error: yaml.MarkedYAMLError, source: Source) -> InputError:
    """Return a YAML syntax error as an `InputError`, with its place and advice on mending it."""
    mark = error.problem_mark or error.context_mark
    place = source.place(min(mark.index, len(source.text))) if mark else SourceLocation(source.file)
    if "nesting depth" in str(error.problem):  # libyaml reads ahead, and may get there first
        return _past(_NESTING, place)
    context = error.context or ""
    opened = error.context_mark.line + 1 if error.context_mark else place.line
    if mark and source.text[mark.index : mark.index + 1] == "\t":
        advice = "Replace the tab with spaces."
    elif "flow" in context or "quoted" in context:
        advice = f"Check the brackets, commas and quotes from line {opened} on."
    else:
        advice = "Check the indentation, and write 'Name: |' above a grid."
    return InputError(f"This is not valid YAML: {error.problem}. {advice}", place)
