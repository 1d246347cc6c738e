"""A stored model, and the folder that it is exported to."""

import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, is_dataclass
from pathlib import Path
from typing import Any, Self, get_args, get_type_hints

from safetensors import SafetensorError
from safetensors.torch import load_file, save
from torch import Tensor, nn

from eventlight.encoding.cache import file_digest
from eventlight.encoding.subwords import Subwords
from eventlight.errors import EventlightError, SetupError, first_line
from eventlight.files import check_format_version, read_json, write_json, write_text
from eventlight.outputs import Writer
from eventlight.ready import READY, ready_folder
from eventlight.storage import migrations
from eventlight.storage.cards import CARD, has_own_words

HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*(@\S+)?")
DESCRIPTION, WEIGHTS, CONFIG, TOKENIZER = "eventlight.json", "model.safetensors", "config.json", "tokenizer.json"
FILES = (DESCRIPTION, WEIGHTS, CONFIG, TOKENIZER)


def plain(value: Any) -> Any:
    """Settings as the dicts, lists and scalars that JSON and `weights_only=True` allow."""
    if is_dataclass(value) and not isinstance(value, type):
        return plain(asdict(value))
    if isinstance(value, Mapping):
        return {name: plain(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return str(value) if isinstance(value, Path) else value


def typed(value: Any, hint: Any) -> Any:
    """The reverse of `plain`. The dataclass comes from the constructor's signature, never from the stored data."""
    if isinstance(value, list):
        return [typed(item, hint) for item in value]
    if isinstance(value, dict) and is_dataclass(hint) and isinstance(hint, type):
        hints = get_type_hints(hint)
        return hint(**{name: typed(item, hints.get(name)) for name, item in value.items()})
    for inner in get_args(hint):
        value = typed(value, inner)
    return value


def model_files(folder: Path) -> list[Path]:
    return [folder / name for name in (*FILES, CARD)]


def exporter(folder: Path, overwrite: bool, in_run: bool = False) -> Writer:
    """A run knows its model even where an export was cut short."""
    edited = [folder / CARD] if has_own_words(folder / CARD) else []
    return Writer("export", overwrite, owns_folder=in_run or (folder / DESCRIPTION).is_file(), foreign=edited)


def write_model(
    folder: Path, description: dict[str, Any], weights: dict[str, Tensor], card: str | None, writer: Writer
) -> None:
    description = dict(description)
    with writer.filling(folder, model_files(folder), last=DESCRIPTION) as draft:
        write_json(draft / CONFIG, description.pop("encoder_config"))
        write_text(draft / TOKENIZER, description.pop("tokenizer"))
        write_json(draft / DESCRIPTION, description)
        write_text(draft / CARD, card or f"# {description['model']}\n\nLoad with `eventlight.load`.\n")
        # Cloned because safetensors refuses views of one buffer, which a GPU's LSTM weights are.
        tensors = {name: weight.detach().cpu().contiguous().clone() for name, weight in weights.items()}
        (draft / WEIGHTS).write_bytes(save(tensors))


def exported_folder(name: str | Path) -> Path | None:
    """The exported model that a name stands for, if it does: its own folder, its run's, or the ready model's."""
    folder = Path(name).expanduser()
    found = next((each for each in (folder, folder / "model") if (each / DESCRIPTION).is_file()), None)
    return ready_folder() if found is None and str(name) == READY else found


def _is_hub_name(source: str | Path) -> bool:
    # A mistyped path under a folder that exists is not sent to the Hub.
    return bool(HUB_NAME.fullmatch(str(source))) and not Path(str(source).partition("/")[0]).exists()


def at_revision(sources: Sequence[str | Path], revision: str | None) -> tuple[str, ...]:
    """The sources, with `@revision` after each Hub name that has none of its own."""
    open_names = [each for each in sources if revision and _is_hub_name(each) and "@" not in str(each)]
    if revision and not open_names:
        raise EventlightError("a revision is for a model named as owner/name on the Hugging Face Hub, and none is.")
    return tuple(f"{each}@{revision}" if each in open_names else str(each) for each in sources)


def model_folder(source: str | Path) -> Path:
    """A model's folder, that of a run's model, or the downloaded copy of `owner/name` or `owner/name@revision`."""
    if not _is_hub_name(source):
        return exported_folder(source) or Path(source).expanduser()
    from huggingface_hub import snapshot_download

    name, _, revision = str(source).partition("@")
    try:
        return Path(snapshot_download(name, revision=revision or None, allow_patterns=[*FILES, CARD]))
    except Exception as error:
        raise EventlightError(
            f'"{source}" is no folder here, and the Hugging Face Hub did not give it: {first_line(error)}.'
        ) from None


def model_digest(source: str | Path) -> str:
    folder = model_folder(source)
    return "".join(file_digest(folder / name) for name in FILES)


@dataclass(frozen=True)
class StoredModel:
    """What an exported folder or a checkpoint holds of a model, in today's format. `source` is for messages."""

    description: dict[str, Any]
    weights: dict[str, Tensor]
    source: Path

    @classmethod
    def read(cls, folder: Path, weights: bool = True) -> Self:
        for name in FILES:
            if not (folder / name).is_file() and (weights or name != WEIGHTS):
                if name == WEIGHTS and (folder.parent / "study.json").is_file():
                    raise EventlightError(
                        f"{folder} has no {name}, which a study keeps only with --keep models. To train it anew, "
                        f"run `eventlight fit --config {folder.parent / 'config.yaml'} --run_dir NEW`."
                    )
                cause = f"has no {name}" if folder.exists() else "does not exist"
                raise EventlightError(f"{folder} {cause}. Expected an exported model, such as a run's model folder.")
        description = read_json(folder / DESCRIPTION)
        check_format_version(description.get("format_version") if isinstance(description, dict) else None, folder)
        description["encoder_config"] = read_json(folder / CONFIG)
        description["tokenizer"] = (folder / TOKENIZER).read_text(encoding="utf-8", errors="replace")
        try:
            stored = cls(description, load_file(folder / WEIGHTS) if weights else {}, folder)
        except SafetensorError as error:
            raise EventlightError(f"{folder / WEIGHTS} is damaged ({first_line(error)}). Copy it again.") from None
        with stored.blamed():
            migrations.upgrade_model(stored.description, stored.weights)
        return stored

    @classmethod
    def of_checkpoint(cls, checkpoint: dict[str, Any], source: Path) -> Self:
        return cls(checkpoint["eventlight"], checkpoint["state_dict"], source)

    @property
    def name(self) -> str:
        """That of its LightningModule."""
        return str(self.description.get("model"))

    def subwords(self) -> Subwords:
        rules = migrations.text_rules(self.description["text_rules"])
        return Subwords(self.description["tokenizer"], self.description["max_length"], rules)

    def load_into(self, layers: nn.Module, strict: bool = True) -> None:
        missing, unused = layers.load_state_dict(self.weights, strict=strict)
        for names, what in (
            (missing, "lacks weights, which stay as initialised"),
            (unused, "has weights that are not used"),
        ):
            if names:
                warnings.warn(f"{self.source} {what}: {', '.join(names)}.", stacklevel=1)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Turn any failure to make a model from this into a message that names the file."""
        try:
            yield
        except SetupError:
            raise
        except Exception as error:
            # torch names the weights that do not fit on its later lines.
            cause = first_line(ValueError(" ".join(str(error).split()) or type(error).__name__))
            cause = f"it lacks {cause}" if isinstance(error, KeyError) else cause
            raise EventlightError(f"{self.source} does not hold a whole {self.name} model: {cause}.") from None
