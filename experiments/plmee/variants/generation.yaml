# The paper's claim for generation: without it, and with Q's filter (for a recipe with generation). The extractor is the paper's
filtered: {model.seen_roles_only: false}
none: {model.seen_roles_only: false, trainer.callbacks: null}
