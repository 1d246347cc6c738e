# The paper's three modules, each left out in turn; and the ontology's worth without names, as in the paper
full: {}
no-instance-relations: {model.instance_relations: false}
no-ontology-embedding: {model.ontology_embedding: false}
no-correlation-inference: {model.correlation_inference: false}
no-names: {model.name_weight: 0}
no-names-no-ontology-embedding: {model.name_weight: 0, model.ontology_embedding: false}
