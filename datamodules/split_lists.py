"""The document ids of published splits, which ship in the folder `splits`."""

from pathlib import Path

from eventlight.datamodules.base import SPLITS


def listed_ids(name: str) -> dict[str, list[str]]:
    folder = Path(__file__).with_name("splits") / name
    return {split: (folder / f"{split}.txt").read_text(encoding="utf-8").split() for split in SPLITS}
