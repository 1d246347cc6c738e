# With and without the types' names as a prior
names: {model.name_weight: 0.5}
no-names: {model.name_weight: 0}
