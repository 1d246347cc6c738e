# The paper's claim: with the ontology and without it. Both have the paper's loss weights, and no names or scale
ontology: {model.name_weight: 0, model.scale: null, model.alpha: 1.5, model.own_weight: 0.5, model.truth_values: true}
no-ontology: {model.name_weight: 0, model.scale: null, model.alpha: 1.5, model.ontology_embedding: false, model.instance_relations: false}
