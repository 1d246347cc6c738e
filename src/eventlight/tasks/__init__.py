"""What the models' tasks share. A task turns documents into tensors, and a network's outputs back into documents."""
