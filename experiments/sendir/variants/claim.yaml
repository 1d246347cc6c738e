# The paper's claim: with and without sparse attention and reasoning
with: {model.selective: true, model.local_context: true, model.mask: narrative, model.reasoning: true}
without: {model.selective: true, model.local_context: false, model.mask: null, model.reasoning: false}
