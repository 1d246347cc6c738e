# SENDIR without each of its parts, and without all of them
full: {}
no-lstm: {model.lstm: false}
no-local-context: {model.local_context: false}
no-global-context: {model.mask: null}
no-reasoning: {model.reasoning: false}
no-discrimination: {model.discrimination: false}
pair-classifier: {model.lstm: false, model.local_context: false, model.mask: null, model.reasoning: false}
