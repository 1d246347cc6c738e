# The paper's claim: with the ontology, with inferred triples at full weight, and without it. No names, as in the paper
ontology: {model.name_weight: 0, model.truth_values: true}
no-truth-values: {model.name_weight: 0, model.truth_values: false}
no-ontology: {model.name_weight: 0, model.ontology_embedding: false, model.instance_relations: false}
