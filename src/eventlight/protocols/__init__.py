"""What a score depends on besides the model: splits, folds, draws, candidate pairs and the meaning of labels."""
