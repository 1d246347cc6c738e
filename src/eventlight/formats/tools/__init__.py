"""The files of other tools: brat, Label Studio, Gephi and the official scorers."""
