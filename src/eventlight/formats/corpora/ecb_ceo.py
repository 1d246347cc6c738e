"""ECB+/CEO: ECB+'s articles on calamities, with links from a chain of event mentions to a chain that it explains."""

from collections import Counter, defaultdict
from itertools import product
from pathlib import Path

from eventlight.document import UNTYPED, Annotated, Document, Relation, in_text_order
from eventlight.errors import located
from eventlight.formats.corpora.cat import TokenText
from eventlight.formats.corpora.detokenising import detokenised
from eventlight.formats.corpus import Corpus
from eventlight.reading.paths import find_files
from eventlight.reading.xml_files import Element, attribute, child, parse_xml

LAYOUT = "the ECB:CEO_EvaluationCorpus folder, with a folder of .xml.xml files for each topic"


def read_ecb_ceo(path: Path) -> Corpus:
    """An HCPE link becomes a CAUSE from each mention of its source to each mention of its target.

    Only calamities were linked, so only the linked pairs count as annotated.
    """
    corpus = Corpus()
    found: Counter[str] = Counter()
    for file in find_files(path, ".xml.xml", expected=LAYOUT):
        with located(file):
            corpus.add("all", _read_document(file, corpus.dropped, found))
    corpus.notes.append(
        f"The files have {found['chains']:,} chains of events, {found['silver']:,} of the tagger's triggers in a "
        f"chain, and {found['links']:,} HCPE links between chains."
    )
    return corpus


def _read_document(file: Path, dropped: Counter[str], found: Counter[str]) -> Document:
    root = parse_xml(file.read_bytes())
    text = TokenText(root.findall("token"), "t_id", dropped)
    # A markable without a token stands for a chain.
    mentions = {attribute(each, "m_id"): each for each in child(root, "Markables") if text.anchors(each)}
    actions = {name: each for name, each in mentions.items() if each.tag.startswith("ACTION")}
    dropped["entities"] += len(mentions) - len(actions)
    chains: dict[str, list[str]] = defaultdict(list)
    chained: set[str] = set()
    for link in root.iterfind("Relations/*"):
        if link.tag.endswith("_COREF") and (members := [name for name in _ends(link, "source") if name in actions]):
            found["chains"] += 1
            if not (targets := _ends(link, "target")):
                dropped["chains without a target"] += 1
                continue
            fresh = [name for name in dict.fromkeys(members) if name not in chained]
            dropped["second chains of one mention"] += len(members) - len(fresh)
            chains[targets[0]] += fresh
            chained.update(fresh)
    trusted = {name: each for name, each in actions.items() if each.tag == "ACTION_GOLD" or name in chained}
    dropped["a tagger's triggers that are in no chain"] += len(actions) - len(trusted)
    found["silver"] += sum(each.tag == "ACTION_SILVER" for each in trusted.values())
    members_of = {name: [name] for name in trusted} | chains
    pairs = []
    for link in root.iterfind("Relations/CEO_LINK"):
        if link.get("relType") != "HCPE":
            dropped["subevent links" if link.get("relType") else "links without a type"] += 1
            continue
        found["links"] += 1
        causes, effects = (
            [name for end in _ends(link, side) for name in members_of.get(end, ())] for side in ("source", "target")
        )
        linked = [(f"e{cause}", f"e{effect}") for cause, effect in product(causes, effects) if cause != effect]
        dropped["HCPE links that do not join two trusted mentions"] += not linked
        pairs += linked
    pairs = list(dict.fromkeys(pairs))
    events = [text.event(f"e{name}", UNTYPED, text.anchors(each)) for name, each in trusted.items()]
    document = text.build(
        file.name.partition(".")[0],
        events=in_text_order(events),
        relations=tuple(Relation(cause, effect, "CAUSE") for cause, effect in pairs),
        clusters=tuple(tuple(f"e{name}" for name in chain) for chain in chains.values() if len(chain) > 1),
        annotated=Annotated(relation_types=("CAUSE",), pairs=tuple(pairs), event_types=(), roles=()),
        meta={"topic": file.name.partition("_")[0]},
    )
    return detokenised(document)


def _ends(link: Element, side: str) -> list[str]:
    return [attribute(end, "m_id") for end in link.iter(side)]
