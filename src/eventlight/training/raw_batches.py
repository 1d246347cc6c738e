"""The batches of a user's own DataLoader over strings or Documents."""

from typing import Any

from torch.utils.data._utils.collate import default_collate_fn_map

from eventlight.document import Document
from eventlight.errors import EventlightError
from eventlight.tasks.base import HostList

# torch's documented way to teach the default DataLoader a type. Documents stay a list, as strings do.
default_collate_fn_map[Document] = lambda documents, **_: list(documents)


def kept_on_host(batch: Any) -> Any:
    """Lightning would take Documents apart in search of tensors to move."""
    if isinstance(batch, str | Document):
        return HostList([batch])
    return HostList(batch) if isinstance(batch, list | tuple) else batch


def as_documents(batch: Any, first: int, stride: int) -> list[Document]:
    """A string's id is its place among the inputs, of which this batch has every `stride`-th from `first`."""
    items = kept_on_host(batch)
    for item in items if isinstance(items, list) else [items]:
        if not isinstance(item, str | Document):
            raise EventlightError(f"a DataLoader for prediction gives strings or Documents, not {type(item).__name__}.")
    return [
        Document(str(first + number * stride), item) if isinstance(item, str) else item
        for number, item in enumerate(items)
    ]
