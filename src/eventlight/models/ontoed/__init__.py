"""OntoED: triggers and types, by prototypes that share knowledge along an ontology."""
