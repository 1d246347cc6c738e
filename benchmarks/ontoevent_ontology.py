"""Write the relations between types that OntoEvent's instances show, as an ontology for another corpus.

python benchmarks/ontoevent_ontology.py ONTOEVENT ontology.yaml
"""

import sys
from pathlib import Path

import yaml

from eventlight.formats import read
from eventlight.protocols.ontology import Ontology

source, output = map(Path, sys.argv[1:])
triples = Ontology().completed(read(source, "ontoevent").documents).lifted
output.write_text(yaml.safe_dump({"relations": list(map(list, triples))}, default_flow_style=None))
print(f"Wrote {len(triples)} triples.")
