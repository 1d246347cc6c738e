"""A document's reports. Each is its account of one event that happened, and is what gets linked across documents."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from eventlight.collection.casualties import fate_of
from eventlight.collection.claims import PLACE_ROLE, Claim, Claims, role_kinds, score_of
from eventlight.collection.columns import PLACE_KEYS
from eventlight.collection.conflicts import Setting, conflict
from eventlight.collection.days import LEAD
from eventlight.collection.entities import is_part_of
from eventlight.document import OTHER, Document, Event, Span, in_text_order
from eventlight.event_words import is_sure, trigger_words
from eventlight.graph import edges, nodes
from eventlight.names import PREPOSITIONS
from eventlight.protocols.excerpts import connected
from eventlight.salience import main_events, with_salience

# A mention may return to the text's first event of its type, or to one of the last this many.
MOST_OPEN = 20
LONGEST_CONTEXT = 300
# For this many sentences after a mention, the text is still about its event.
GOES_ON = 2
LINK_TYPES = ("CAUSE", "BEFORE")


@dataclass(frozen=True)
class Report:
    type: str
    mentions: tuple[Event, ...]
    claims: tuple[Claim, ...]
    # With a schema: the document has told of another event of this type before.
    is_aside: bool = False

    @property
    def score(self) -> float:
        return min(max(0.0, *map(score_of, self.mentions)), 1.0)

    @property
    def salience(self) -> float:
        return min(max(0.0, *(each.salience or 0 for each in self.mentions)), 1.0) / (1 + self.is_aside)


def reports_of(document: Document) -> list[Report]:
    """With a schema, of all its events. Without one, of the main events."""
    document = with_salience(document)
    if has_schema := bool(document.made_by and document.made_by.schema):
        groups = _by_type(document)
    else:
        main = {event.id for event in main_events(document)}
        groups = [own for own in nodes(document).values() if any(each.id in main for each in own)]
        groups = [real for own in groups if 2 * len(real := list(filter(happened, own))) >= len(own)]
        groups = _with_subjects([own for own in groups if not _is_stray(document, own)])
    claims, told = Claims(document), _sentences_of(document, groups)
    firsts = {own[0].type: own for own in reversed(groups)}

    def is_aside(own: Sequence[Event]) -> bool:
        return has_schema and own is not firsts[own[0].type]

    return [
        Report(_type_of(own), tuple(own), claims.of(own, sentences, has_schema and own is groups[0]), is_aside(own))
        for own, sentences in zip(groups, told, strict=True)
    ]


def _is_stray(document: Document, mentions: Sequence[Event]) -> bool:
    """Corpora mark some prepositions as events, but "off" makes no row."""
    return all(trigger_words(document, each) in PREPOSITIONS.split("|") for each in mentions)


def _with_subjects(groups: Sequence[list[Event]]) -> list[list[Event]]:
    """In "a wildfire burned", the subject and its verb are one event, since they have one type."""
    ends = {(each.type, each.trigger[1]): place for place, own in enumerate(groups) for each in own}
    links = [
        (place, ends[key])
        for place, own in enumerate(groups)
        for each in own
        for part in each.arguments
        if part.role == "Agent" and each.type != OTHER and (key := (each.type, part.span[1])) in ends
    ]
    joined = ([each for place in own for each in groups[place]] for own in connected(len(groups), links))
    return [list(in_text_order(own)) for own in joined]


def _sentences_of(document: Document, groups: Sequence[Sequence[Event]]) -> list[list[Span]]:
    """The sentences that tell of each event: its own, the next few, and for the article's news all that are left."""
    owners, found = defaultdict(set), [list[Span]() for _ in groups]
    for place, own in enumerate(groups):
        for mention in own:
            owners[document.sentence_index(mention.trigger)].add(place)
    unreal = {document.sentence_index(each.trigger) for each in document.events or () if not happened(each)}
    news = owners[min(owners)] if owners and min(owners) < LEAD else set()
    last = -GOES_ON - 1
    for number, sentence in enumerate(document.sentences or [(0, len(document.text))]):
        last = number if number in owners else last
        if number in owners or number not in unreal:
            for place in owners[last] if number - last <= GOES_ON else news:
                found[place].append(sentence)
    return found


def happened(mention: Event) -> bool:
    return not (mention.negated or mention.modal or mention.tense == "future")


def sentence_of(document: Document, mention: Event) -> Span:
    (start, end), sentences = mention.trigger, document.sentences or [(0, len(document.text))]
    first, last = sentences[document.sentence_index(mention.trigger)]
    return min(max(first, start - LONGEST_CONTEXT), start), max(min(last, end + LONGEST_CONTEXT), end)


def links_between(document: Document, reports: Sequence[Report]) -> dict[tuple[int, int, str], float]:
    """Causes and order, by the reports' places in the list."""
    leaders = document.cluster_leaders()
    places = {mention.id: place for place, report in enumerate(reports) for mention in report.mentions}
    places = {leaders[name]: place for name, place in places.items()} | places
    links: dict[tuple[int, int, str], float] = {}
    for edge in edges(document):
        source, target = (places.get(end, places.get(leaders[end])) for end in (edge.source, edge.target))
        if edge.type in LINK_TYPES and edge.directed and source is not None and target not in (None, source):
            key = source, target, edge.type
            links[key] = max(links.get(key, 0), 1 if edge.score is None else edge.score)
    return links


def _type_of(mentions: Sequence[Event]) -> str:
    votes = Counter(each.type for each in mentions)
    return max(votes, key=lambda name: (name != OTHER, votes[name]))


class _Group:
    """Mentions of one event, with their different days and places, and the names of its main participant."""

    def __init__(self) -> None:
        self.mentions: list[Event] = []
        self.setting, self.names = Setting([], []), set[str]()

    def fits(self, setting: Setting, names: set[str]) -> bool:
        alike = [is_part_of(one, other) or is_part_of(other, one) for one in names for other in self.names]
        return (any(alike) or not alike) and not conflict(self.setting, setting)

    def add(self, mention: Event, setting: Setting, names: set[str]) -> None:
        self.mentions.append(mention)
        self.names |= names
        for known, own in zip(self.setting, setting, strict=True):
            known += [each for each in own if each not in known]


def _by_type(document: Document) -> list[list[Event]]:
    """An article mostly tells of one event of a type, so mentions are one event until something tells them apart."""
    groups: dict[str, list[_Group]] = defaultdict(list)
    for mention in filter(happened, in_text_order(document.events)):
        own, told = groups[mention.type], (_setting(mention), _main_names(document, mention))
        fitting = [group for group in (*own[:1], *own[1:][-MOST_OPEN:]) if group.fits(*told)]
        last = max(fitting, key=lambda group: group.mentions[-1].trigger, default=None)
        if last is None:
            own.append(last := _Group())
        # It goes on from the paragraph's last mention, or else returns to the article's first event.
        elif document.text.find("\n", last.mentions[-1].trigger[0], mention.trigger[0]) >= 0:
            last = fitting[0]
        last.add(mention, *told)
    return sorted((group.mentions for own in groups.values() for group in own), key=lambda own: own[0].trigger)


def _main_names(document: Document, mention: Event) -> set[str]:
    """Of the type's first role: Acme's layoff is not Beta's. An event with casualties has too many names for that."""
    kinds = role_kinds(document, mention.type)
    first = None if any(map(fate_of, kinds)) else next((role for role in kinds if kinds[role] == "text"), None)
    return {each.name for each in mention.arguments if each.role == first and each.name and is_sure(each)}


def _setting(mention: Event) -> Setting:
    values = (part.value for part in mention.arguments if part.role.casefold() == PLACE_ROLE)
    places = [each for each in values if isinstance(each, dict) and each.keys() >= set(PLACE_KEYS)]
    return Setting([vars(mention.when)] if mention.when else [], list(places))
