"""`python -m eventlight.ready MODEL_FOLDER` makes an exported model the one of its kind that ships."""

import sys
from pathlib import Path

from eventlight.files import read_json
from eventlight.ready import PACKED, PACKED_SCHEMA
from eventlight.ready.packing import pack

folder = Path(sys.argv[1])
pack(folder, PACKED_SCHEMA if read_json(folder / "eventlight.json")["model"] == "SchemaModel" else PACKED)
