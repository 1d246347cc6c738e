"""What a score depends on besides the model: splits, folds, candidate pairs and the meaning of labels."""

from eventlight.protocols.relation_types import RelationType

__all__ = ["RelationType"]
