full: {}
no-reasoning: {model.reasoning: false}
