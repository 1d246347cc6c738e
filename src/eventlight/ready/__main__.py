"""`python -m eventlight.ready MODEL_FOLDER` makes an exported model the one of its kind that ships."""

import sys
from pathlib import Path

from eventlight.files import read_json
from eventlight.ready import PACKED, PACKED_LINKER, PACKED_SCHEMA
from eventlight.ready.packing import pack

folder = Path(sys.argv[1])
kind = read_json(folder / "eventlight.json")["model"]
pack(folder, {"SchemaModel": PACKED_SCHEMA, "Linker": PACKED_LINKER}.get(kind, PACKED))
