"""What OntoED logs about its ontology when a fit starts."""

import logging
from collections import Counter

from eventlight.models.ontoed.config import OntoEDSettings
from eventlight.protocols.ontology import Ontology

log = logging.getLogger(__name__)


def report_ontology(ontology: Ontology, instances: Counter[str], settings: OntoEDSettings, pairs: bool) -> None:
    """Log the counts of types and triples, and warn of each module that is switched on but has no data."""
    counts = {name: (sum(each.values()), each["inferred"]) for name, each in ontology.counts().items()}
    listed = ", ".join(
        f"{name} {total}" + (f" ({new} inferred)" if new else "") for name, (total, new) in counts.items()
    )
    untaught = [name for name in ontology.types if name not in instances]
    named = f" ({', '.join(untaught[:8])}{', ...' if untaught[8:] else ''})" if untaught else ""
    log.info(f"{len(ontology.types)} types, {len(untaught)} without a training instance{named}. Triples: {listed}.")
    if cyclic := sum(
        (tail, "BEFORE", head) in ontology.triples for head, name, tail in ontology.triples if name == "BEFORE"
    ):
        log.warning(
            f"{cyclic} BEFORE triples hold both ways, and so say nothing. Raise --model.min_instances, so that "
            "stray relations are not lifted, or take the cycle out of the ontology."
        )
    idle = {
        "instance_relations": None if pairs else "the training data has no causal or temporal relation",
        "ontology_embedding": None if ontology.triples else "there is no hierarchy and no relation between types",
        "correlation_inference": None if any(new for _, new in counts.values()) else "the axioms give no new triple",
    }
    for switch, cause in idle.items():
        if cause and getattr(settings, switch):
            log.warning(f"{switch} has no data: {cause}. Give it some, or pass --model.{switch} false.")
