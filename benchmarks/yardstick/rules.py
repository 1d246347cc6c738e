"""The baseline: spaCy's parser and rules written on the dev splits. Only the types are learned, as a lookup table."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

import spacy
from link_rules import causes, clusters, order, stem, words
from spacy.tokens import Doc, Token

from eventlight.document import UNTYPED, Argument, Document, Event, Span
from eventlight.encoding.sentences import with_sentences
from eventlight.formats.corpora.qasrl import CHANGE_FORMS

EVENT_ENDING = re.compile(r"..(tion|sion|ment|ing|ance|ence|ure|val|sal|ial|wal|ery)$")
NOT_EVENTS = words("""
    accounting administration ammunition apartment association audience building ceiling commission condition
    corporation culture department division document edition element equipment evening evidence feature figure future
    government information institution intelligence location material mission moment morning nation nature official
    option organization parliament picture population portion position potential question region residence rival
    science section situation something spring standing station structure television temperature thing version
""")
EVENT_NOUNS = words("""
    abuse accident act advice aid answer appeal arrest assault attack attempt audit award ban battle bid birth blast
    blaze break broadcast call campaign ceremony change charge chase choice claim clash collapse comment concern
    conflict control crash crime crisis cut damage deal death debate debut defeat defence defense delay demand
    disaster display dispute doubt drop earthquake effort end escape event export fall fight fire flight flood
    forecast fraud gain game growth help hijack hit hope impact import incident increase injury inquiry interview
    launch lead loss manslaughter march marriage massacre match merger move murder need offer outage outbreak party
    patrol piracy plan play playoff plea pledge probe process protest purchase quake race raid rally rape release
    report request rescue research response result return review riot rise run sale score search sentence service shot
    show speech start stint storm strike study success suicide support surge suspicion talk test theft threat tour
    trade transfer tremor trip tsunami use verdict victory violence visit vote war warning win work
""")
TIME_WORDS = words("""
    afternoon again ago already always currently day earlier evening eventually ever finally first hour immediately
    initially later minute month morning never night now often once originally previously recently sometimes soon
    still subsequently then time today tomorrow tonight week weekend year yesterday yet
""")
TIME_MARKS = words("after before during until till since when while once whenever following")
PLACE_MARKS = words("in at near inside outside throughout across around within onto")
MODALS = words("can could may might must should would ought ca 'd")
CLAUSES = ("xcomp", "advcl", "conj", "pcomp")
# A word gets its commonest type if it had that type at least this share of the times that it occurred.
LEAST_TYPE_SHARE = 0.4


def is_trigger(token: Token) -> bool:
    lemma = token.lemma_.lower()
    if not token.text[0].isalpha() or "/" in token.text:
        return False
    if token.pos_ == "VERB":
        before_infinitive = lemma in ("have", "go") and any(child.dep_ == "xcomp" for child in token.children)
        return lemma != "be" and token.dep_ not in ("aux", "auxpass", "prep") and not before_infinitive
    if token.pos_ == "NOUN":
        return lemma in EVENT_NOUNS or (bool(EVENT_ENDING.search(lemma)) and lemma not in NOT_EVENTS)
    return (token.pos_ == "PROPN" and lemma in EVENT_NOUNS) or lemma in ("dead", "guilty")


def children(token: Token, *labels: str) -> list[Token]:
    return [child for child in token.children if child.dep_ in labels]


def is_time(token: Token) -> bool:
    return token.ent_type_ in ("DATE", "TIME") or token.lemma_.lower() in TIME_WORDS


def subjects(verb: Token) -> list[Token]:
    """A verb's own subject, the noun that its clause describes, or the subject of the verb that it hangs on."""
    own = children(verb, "nsubj", "nsubjpass", "csubj")
    is_relative = bool(own) and own[0].tag_ in ("WDT", "WP")
    if verb.dep_ in ("relcl", "acl", "amod") and (is_relative or not own):
        return [verb.head]
    if own or verb.dep_ not in CLAUSES:
        return own
    above = verb.head.head if verb.dep_ == "pcomp" else verb.head
    return (verb.dep_ == "xcomp" and children(above, "dobj")) or subjects(above)


def verb_roles(verb: Token) -> Iterator[tuple[str, Token]]:
    objects = children(verb, "dobj") or children(verb, "ccomp") or children(verb, "xcomp")
    if verb.dep_ == "relcl" and subjects(verb) != [verb.head] and all(each.tag_ in ("WDT", "WP") for each in objects):
        objects = [] if children(verb, "advmod", "prep", "auxpass") else [verb.head]
    has_perfect = any(each.lemma_ == "have" for each in (*children(verb, "aux"), *children(verb.head, "aux")))
    passive = bool(children(verb, "auxpass")) or (verb.tag_ == "VBN" and not has_perfect and not objects)
    undergoes = passive or (verb.lower_ in CHANGE_FORMS and not objects)
    yield from (("Patient" if undergoes else "Agent", each) for each in subjects(verb)[:1])
    yield from (("Patient", each) for each in objects[: not undergoes])
    yield from (("Agent", each) for by in children(verb, "agent") for each in children(by, "pobj"))


def noun_roles(noun: Token) -> Iterator[tuple[str, Token]]:
    undergoes = noun.lemma_ in CHANGE_FORMS or noun.lemma_ in ("death", "injury", "growth")
    agents = children(noun, "poss")
    patients = children(noun, "acl")
    for preposition in children(noun, "prep"):
        if preposition.lower_ in ("by", "from", "between"):
            agents += children(preposition, "pobj")
        elif preposition.lower_ in ("of", "on", "against", "for", "to"):
            patients = children(preposition, "pobj", "pcomp") + patients
    if not agents and noun.dep_ == "dobj":
        agents = subjects(noun.head)
    patients += children(noun, "compound") or [noun.head] * (noun.dep_ == "compound")
    yield from (("Patient" if undergoes and not patients else "Agent", each) for each in agents[:1])
    yield from (("Patient", each) for each in patients[:1])


def circumstances(trigger: Token) -> Iterator[tuple[str, Token]]:
    for child in trigger.children:
        inner = children(child, "pobj")
        marks = {each.lower_ for each in children(child, "mark", "advmod")}
        is_time_clause = child.dep_ == "advcl" and bool(marks & TIME_MARKS)
        if child.dep_ == "prep":
            if child.lower_ in TIME_MARKS or (any(map(is_time, inner)) and child.lower_ not in ("of", "for")):
                yield "Time", child
            elif inner and (child.lower_ in PLACE_MARKS or inner[0].ent_type_ in ("GPE", "LOC", "FAC")):
                yield "Place", child
        elif is_time_clause or (child.dep_ in ("npadvmod", "advmod", "nummod", "amod") and is_time(child)):
            yield "Time", child
        elif child.dep_ == "advmod" and child.lower_ in ("here", "there", "abroad", "overseas", "nearby"):
            yield "Place", child


def shared_circumstances(trigger: Token) -> list[tuple[str, Token]]:
    """A trigger's own time and place, or else those of the verb whose subject or object it is."""
    own = list(circumstances(trigger))
    if trigger.dep_ not in ("dobj", "nsubj", "nsubjpass") or trigger.head.pos_ != "VERB":
        return own
    return own + [(role, head) for role, head in circumstances(trigger.head) if role not in dict(own)]


def phrase(head: Token, trigger: Token) -> tuple[Token, Token]:
    """The first and the last token of a head's phrase, on its own side of the trigger."""
    tokens = [token for token in head.subtree if token == head or not token.is_punct]
    if head.is_ancestor(trigger):
        inside = {token.i for token in trigger.subtree}
        tokens = [token for token in tokens if token.i not in inside and (token.i < trigger.i) == (head.i < trigger.i)]
    return tokens[0], tokens[-1]


def auxiliaries(trigger: Token) -> list[Token]:
    """A verb's auxiliaries and negation. In "may not eat or drink", the second verb shares the first one's."""
    own = children(trigger, "aux", "auxpass", "neg")
    is_bare = trigger.dep_ == "conj" and trigger.tag_ == "VB" and not own and not children(trigger, "nsubj")
    return auxiliaries(trigger.head) if is_bare else own


class Rules:
    """Annotates documents. `typed` are tokenised documents from which each word's commonest type is counted."""

    def __init__(self, typed: list[Document]) -> None:
        self.parser = spacy.load("en_core_web_md")
        seen: Counter[str] = Counter()
        types: dict[str, Counter[str]] = defaultdict(Counter)
        for document in typed:
            seen.update(document.slice(token).lower() for token in document.tokens)
            for event in document.events or ():
                types[document.slice(event.trigger).lower()][event.type] += 1
        # A word that was never seen takes the type of its stem.
        for word in list(seen):
            seen[f"{stem(word)}-"] += seen[word]
            types[f"{stem(word)}-"] += types[word]
        self.types = {
            word: next((name for name, n in types[word].most_common(1) if n >= LEAST_TYPE_SHARE * count), UNTYPED)
            for word, count in seen.items()
        }

    def __call__(self, documents: list[Document]) -> list[Document]:
        return [self.annotate(document) for document in documents]

    def parse(self, document: Document) -> tuple[Doc, list[Span]]:
        """The parse, without the white space that confuses the parser, and each token's place in the text."""
        spans, starts = [], []
        for start, end in with_sentences(document).sentences or ():
            tokens = [token for token in self.parser.make_doc(document.text[start:end]) if not token.is_space]
            spans += [(start + token.idx, start + token.idx + len(token)) for token in tokens]
            starts += [True, *[None] * (len(tokens) - 1)]
        spaces = [document.text[end : end + 1].isspace() for _, end in spans]
        unparsed = Doc(self.parser.vocab, list(map(document.slice, spans)), spaces, sent_starts=starts)
        return self.parser(unparsed), spans

    def type_of(self, token: Token) -> str:
        return self.types.get(token.lower_) or self.types.get(f"{stem(token.lower_)}-", UNTYPED)

    def event(self, trigger: Token, spans: list[Span]) -> Event:
        roles = [*(verb_roles if trigger.pos_ == "VERB" else noun_roles)(trigger), *shared_circumstances(trigger)]
        phrases = [(role, *phrase(head, trigger)) for role, head in roles if head != trigger]
        helpers = auxiliaries(trigger)
        return Event(
            f"e{trigger.i}",
            self.type_of(trigger),
            spans[trigger.i],
            tuple(Argument(role, (spans[first.i][0], spans[last.i][1])) for role, first, last in phrases),
            negated=any(each.dep_ == "neg" for each in helpers) or "no" in [each.lower_ for each in trigger.lefts],
            modal=any(each.lower_.replace("\u2019", "'") in MODALS for each in helpers),
        )

    def annotate(self, document: Document) -> Document:
        parse, spans = self.parse(document)
        triggers = list(filter(is_trigger, parse))
        return Document(
            document.id,
            document.text,
            document.date,
            events=tuple(self.event(trigger, spans) for trigger in triggers),
            relations=(*causes(triggers), *order(triggers)),
            clusters=clusters(triggers),
        )
