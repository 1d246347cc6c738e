"""SENDIR: causal and temporal relations between a document's events."""
