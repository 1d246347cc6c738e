"""From YAML nodes to event types, with the line of any mistake."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from eventlight import limits
from eventlight.errors import EventlightError, located, unknown
from eventlight.schema.event_types import PLACE, ROLE_TYPES, TIME, EventType, Role
from eventlight.schema.examples import Example

TYPE_KEYS, ROLE_KEYS = ("description", "roles", "examples", "not"), ("description", "type")
NULL, MERGE = "tag:yaml.org,2002:null", "tag:yaml.org,2002:merge"
NOTHING = ScalarNode(NULL, "")
DEEPEST_MERGE = 5
# What YAML takes for a comment and is plainly the rest of a sentence, as in "at plant #3".
CUT_OFF = re.compile(r"[ \t]+#(\d|[^\s#][^\n]*\[)")
# A word processor's quotes, which mean nothing to YAML.
CURLY_QUOTED = re.compile("\u201c([^\u201c\u201d]*)\u201d")

Entries = list[tuple[Node, Node]]


@dataclass
class Parser:
    """Reads one schema. `source` names it in errors."""

    source: str
    entries_read: int = 0
    examples_read: int = 0

    def types(self, root: Node | None) -> tuple[EventType, ...]:
        if root is None or not root.value:
            raise EventlightError(f'{self.source} has no event type. Write a name such as "Layoff:" on a line.')
        if isinstance(root, ScalarNode):
            raise self._error(root, 'a schema lists event types, each with a colon after its name, as in "Layoff:".')
        entries = self._named(root, "type", limits.MOST_TYPES)
        for name, (key, _) in entries.items():
            if name in TYPE_KEYS:
                raise self._error(key, f'"{name}" belongs to a type. Indent it under a name such as "Layoff:".')
        return tuple(self._type(name, body) for name, (_, body) in entries.items())

    def _type(self, name: str, body: Node) -> EventType:
        parts = self._parts(body, TYPE_KEYS)
        listed = self._named(parts["roles"], "role", limits.MOST_ROLES + len((TIME, PLACE)))
        roles = tuple(self._role(role, *entry) for role, entry in listed.items())
        kind = EventType(name, self._text(parts["description"], "a description"), roles)
        if len(kind.roles) > limits.MOST_ROLES + len((TIME, PLACE)):
            raise self._error(parts["roles"], f"a type has at most {limits.MOST_ROLES} roles of its own.")
        names = [role.name for role in kind.roles]
        examples = self._examples(parts["examples"], names, True)
        against = self._examples(parts["not"], names, False)
        shown = {(example.text, trigger) for example in examples for trigger in (example.trigger, None)}
        for example, node in against.items():
            if (example.text, example.trigger) in shown:
                raise self._error(node, f"this sentence is an example of {name} too. Keep it under one of the two.")
        counter_examples = dict.fromkeys(replace(example, arguments=()) for example in against)
        return replace(kind, examples=tuple(examples), counter_examples=tuple(counter_examples))

    def _role(self, name: str, key: Node, body: Node) -> Role:
        if set(name) & set(",()[]"):
            raise self._error(key, f'the role "{name}" cannot have a comma or a bracket. Write one role on a line.')
        parts = self._parts(body, ROLE_KEYS)
        description, written = self._text(parts["description"], "a description"), self._text(parts["type"], "a type")
        if isinstance(body, ScalarNode) and description.casefold() in ROLE_TYPES:
            description, written = "", description
        if (kind := written.casefold()) and kind not in ROLE_TYPES:
            raise self._error(parts["type"], str(unknown("role type", written, ROLE_TYPES)))
        for given in (TIME, PLACE):
            if name.casefold() == given.name.casefold():
                if kind not in ("", given.type):
                    raise self._error(key, f"every type has {given.name}, which is a {given.type}. Rename this role.")
                return replace(given, description=description or given.description)
        return Role(name, description, kind or "text")

    def _examples(self, listed: Node, roles: Sequence[str], needs_trigger: bool) -> dict[Example, Node]:
        nodes = listed.value if isinstance(listed, SequenceNode) else [listed]
        if isinstance(listed, ScalarNode) and listed.style == "|":
            raise self._error(listed, 'examples are a list. Remove the "|", and start each with "- ".')
        self.examples_read += len(nodes) * (listed is not NOTHING)
        if self.examples_read > limits.MOST_EXAMPLES:
            raise self._error(listed, f"a schema has at most {limits.MOST_EXAMPLES:,} examples. With more, train.")
        examples = {}
        for node in nodes:
            if written := self._text(node, "an example"):
                quoted = (
                    CURLY_QUOTED.fullmatch(written) if node.start_mark and not getattr(node, "style", None) else None
                )
                with located(self._place(node)):
                    examples[Example.parse(quoted[1] if quoted else written, roles, needs_trigger)] = node
        return examples

    def _parts(self, body: Node, keys: Sequence[str]) -> dict[str, Node]:
        """What stands under each of `keys`. A text in the place of them all is the description."""
        parts: dict[str, Node] = dict.fromkeys(keys, NOTHING)
        if isinstance(body, ScalarNode):
            return parts | {"description": body}
        if isinstance(body, SequenceNode) and not all(isinstance(item, MappingNode) for item in body.value):
            raise self._error(body, f"a list cannot stand here. Write a description, or any of: {', '.join(keys)}.")
        for name, (key, value) in self._named(body, "key", limits.MOST_TYPES).items():
            if name.casefold() not in keys:
                is_cut = getattr(body, "flow_style", False) and value.tag == NULL
                hint = " Between braces, a text that has a comma needs quotes." if is_cut else ""
                raise self._error(key, f"{unknown('key', name, keys)}{hint}")
            parts[name.casefold()] = value
        return parts

    def _named(self, node: Node, what: str, most: int) -> dict[str, tuple[Node, Node]]:
        """The entries of a mapping, or of a list of names, by name."""
        entries: dict[str, tuple[Node, Node]] = {}
        keys: dict[str, Node] = {}
        for key, value in self._entries(node):
            name = self._text(key, f"a {what}'s name", keeps_null=True)
            if not any(map(str.isalnum, name)) or not name.isprintable() or len(name) > limits.LONGEST_NAME:
                raise self._error(key, f"a {what}'s name is words, of at most {limits.LONGEST_NAME} characters.")
            if earlier := keys.get(name.casefold()):
                where = f", first on line {earlier.start_mark.line + 1}" if earlier.start_mark else ""
                raise self._error(key, f'the {what} "{name}" is given twice{where}. Join the two, or rename one.')
            if len(entries) == most:
                raise self._error(key, f"there are too many {what}s. {limits.SCHEMA_SIZE}")
            entries[name], keys[name.casefold()] = (key, value), key
        return entries

    def _entries(self, node: Node, depth: int = 0) -> Iterator[tuple[Node, Node]]:
        """With those that "<<" brings in, unless the mapping has the same key itself."""
        for item in node.value if isinstance(node, SequenceNode) else [node]:
            self.entries_read += len(item.value) + 1 if isinstance(item, MappingNode) else 1
            if depth > DEEPEST_MERGE or self.entries_read > limits.MOST_SCHEMA_KEYS:
                raise self._error(node, "its keys and aliases stand for too much. Write the schema out.")
            if not isinstance(item, MappingNode):
                yield from [(item, NOTHING)] if item.tag != NULL else ()
                continue
            own: Entries = [(key, value) for key, value in item.value if key.tag != MERGE]
            taken = {key.value for key, _ in own if isinstance(key, ScalarNode)}
            for merged in (value for key, value in item.value if key.tag == MERGE):
                for key, value in self._entries(merged, depth + 1):
                    if isinstance(key, ScalarNode) and key.value not in taken:
                        taken.add(key.value)
                        yield key, value
            yield from own

    def _text(self, node: Node, what: str, keeps_null: bool = False) -> str:
        if not isinstance(node, ScalarNode):
            cause = 'has ": "' if isinstance(node, MappingNode) else 'starts with "["'
            raise self._error(node, f"{what} is one text. If it {cause}, put it in quotes.")
        if len(node.value) > limits.LONGEST_SCHEMA_TEXT:
            raise self._error(node, f"{what} has at most {limits.LONGEST_SCHEMA_TEXT:,} characters. Shorten it.")
        if (end := node.end_mark) and not node.style and CUT_OFF.match(end.buffer or "", end.pointer or 0):
            raise self._error(node, f'" #" starts a comment, which cuts {what} short. Put it in quotes.')
        # JSON writes a character outside the basic plane as two halves.
        text = node.value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        return "" if node.tag == NULL and not keeps_null else " ".join(text.split())

    def _place(self, node: Node) -> str:
        if node.start_mark:
            return f"{self.source}, line {node.start_mark.line + 1}"
        return f"{self.source}, at {node.value[:60]!r}" if isinstance(node, ScalarNode) else self.source

    def _error(self, node: Node, message: str) -> EventlightError:
        return EventlightError(f"{self._place(node)}: {message}")
