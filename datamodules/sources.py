"""Where each corpus that the ready model is trained or measured on comes from, by the name of its folder."""

from collections.abc import Callable
from pathlib import Path

from eventlight.datamodules.causal_timebank import CausalTimeBankDataModule
from eventlight.datamodules.conversions import Splits, maven_sentences, wikinews_articles
from eventlight.datamodules.downloads import Download
from eventlight.datamodules.ecbplus import ECBPlusDataModule
from eventlight.datamodules.eventstoryline import EventStoryLineDataModule
from eventlight.datamodules.matres import MATRESDataModule
from eventlight.encoding.cache import cached
from eventlight.errors import EventlightError
from eventlight.files import file_digest, write_text
from eventlight.formats.jsonl import to_line

PROPBANK = {
    "propbank-release/": "propbank/propbank-release/4abade0b53ce4a181e1d98b3518101c1a44d395a",
    "UD_English-EWT/": "UniversalDependencies/UD_English-EWT/15d613d8447b3478787d4c278730a1e48a945efb",
}
MAVEN = {
    "first/": "rickltt/event_detection/fb68a21c556824b7c5f060d3bb11983c5f575131/data/maven",
    "second/": "rickltt/event_detection/f30cea3184fb4ec3646c54219a2623ecda59f6a4/data/maven",
}
WIKINEWS = {
    "2019/": "vanatteveldt/wikinews/b134aa9d261fe904f5c50a82b4d3cb001f8771bf/data",
    "2020/": "vanatteveldt/wikinews/a4b4689213ee60b22bbe84383823579b28821988/data",
}
REPOSITORIES = {
    "tdg": "Jryao/temporal_dependency_graphs_crowdsourcing/8eac7a181398240b40409bd0e57218307ed0dd03",
    "qanom": "kleinay/QANom/b60182b8b8948462b7c5b1f93030c2764bf43b9c",
    "gum": "amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316",
    "meci": "nlp-uoregon/meci-dataset/2fdddd3ed296e60d8122b042183554b1110d055e",
    "qasrl-gs": "plroit/qasrl-gs/f7c64ae9b6fe48ff3910c3e59850a12ec278bf83",
    "wikievents-test": "raspberryice/gen-arg/16d8f908ecf6a9ff5d50042597ac6139157c3edb/data/wikievents",
}
DOWNLOADS = {
    "ecbplus": ECBPlusDataModule.download,
    "eventstoryline": EventStoryLineDataModule.download,
    "causal-timebank": CausalTimeBankDataModule.download,
    "matres": MATRESDataModule.download,
    "propbank-ewt": Download("propbank-ewt", PROPBANK),
    "maven": Download("maven", MAVEN),
    "wikinews": Download("wikinews", WIKINEWS),
    **{name: Download(name, {"": repository}) for name, repository in REPOSITORIES.items()},
}
CONVERSIONS: dict[str, Callable[[Path], Splits]] = {"maven": maven_sentences, "wikinews": wikinews_articles}


def corpus_folder(name: str, root: Path | None) -> Path:
    """The folder of this name under `root`, or else the corpus as it is downloaded, and converted if it must be."""
    if root and (root / name).is_dir():
        return root / name
    if (download := DOWNLOADS.get(name)) is None:
        raise EventlightError(f'"{name}" has no download, and there is no folder {(root or Path()) / name}.')
    folder = download.fetch()
    if name not in CONVERSIONS:
        return folder

    def convert(target: Path) -> None:
        for split, documents in CONVERSIONS[name](folder).items():
            write_text(target / f"{split}.jsonl", "".join(to_line(each) + "\n" for each in documents))

    return cached("converted", [name, *(file_digest(folder / file) for file in download.checksums())], convert)
