"""What a score depends on besides the model: splits, folds, draws, candidate pairs and the meaning of labels."""

from eventlight.protocols.draws import Draw
from eventlight.protocols.ontology import Ontology, Triple
from eventlight.protocols.relation_types import RelationType

__all__ = ["Draw", "Ontology", "RelationType", "Triple"]
