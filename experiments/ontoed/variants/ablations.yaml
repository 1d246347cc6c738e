# The paper's three modules, each left out in turn
full: {}
no-instance-relations: {model.instance_relations: false}
no-ontology-embedding: {model.ontology_embedding: false}
no-correlation-inference: {model.correlation_inference: false}
