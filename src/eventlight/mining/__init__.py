"""Mining compatible and incompatible pairs of event mentions from dated, unlabeled news."""

from eventlight.mining.interfaces import PairSource
from eventlight.mining.miner import Miner

__all__ = ["Miner", "PairSource"]
