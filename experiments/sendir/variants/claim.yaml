# The paper's claim: SENDIR without its sparse attention, without its reasoning, and without both
full: {}
no-sparse-attention: {model.local_context: false, model.mask: null}
no-reasoning: {model.reasoning: false}
neither: {model.local_context: false, model.mask: null, model.reasoning: false}
