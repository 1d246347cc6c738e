# The paper's claim: its sparse attention and its reasoning, left out one at a time
full: {model.selective: true, model.local_context: true, model.mask: narrative, model.reasoning: true}
no-sparse-attention: {model.selective: true, model.local_context: false, model.mask: null, model.reasoning: true}
no-reasoning: {model.selective: true, model.local_context: true, model.mask: narrative, model.reasoning: false}
