"""Reading back what the W&B client wrote offline: protocol buffers in LevelDB's log format."""

import json
import struct
from dataclasses import dataclass

from wandb.proto.wandb_internal_pb2 import Record

BLOCK, HEADER = 32768, 7
WHOLE, LAST_PIECE = 1, 4


def _records(content):
    position, pieces = HEADER, b""
    while position + HEADER <= len(content):
        if BLOCK - position % BLOCK < HEADER:
            position += BLOCK - position % BLOCK
            continue
        _, length, kind = struct.unpack_from("<IHB", content, position)
        pieces += content[position + HEADER : position + HEADER + length]
        position += HEADER + length
        if kind in (WHOLE, LAST_PIECE):
            yield Record.FromString(pieces)
            pieces = b""


def _values(items):
    return {item.key or ".".join(item.nested_key): json.loads(item.value_json) for item in items}


@dataclass
class Session:
    """What one process logged."""

    records: list

    def of(self, kind):
        return [getattr(record, kind) for record in self.records if record.HasField(kind)]

    @property
    def run(self):
        return self.of("run")[0]

    @property
    def history(self):
        return [_values(row.item) for row in self.of("history")]

    def merged(self, kind):
        return _values(item for each in self.of(kind) for item in each.update)


def sessions(folder):
    files = sorted((folder / "wandb").glob("offline-run-*/*.wandb"))
    return [Session(list(_records(file.read_bytes()))) for file in files]


def table(folder, name):
    (file,) = (folder / "wandb").glob(f"offline-run-*/files/media/table/{name}_*")
    stored = json.loads(file.read_text())
    return [dict(zip(stored["columns"], row, strict=True)) for row in stored["data"]]
