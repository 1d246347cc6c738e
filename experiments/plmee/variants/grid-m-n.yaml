# The paper's grid of the rewritten share m by the amount kept n (for a recipe with generation)
m0.2-n0.5: {trainer.callbacks.generator.rewrite: 0.2, trainer.callbacks.keep: 0.5}
m0.2-n1.0: {trainer.callbacks.generator.rewrite: 0.2, trainer.callbacks.keep: 1.0}
m0.2-n2.0: {trainer.callbacks.generator.rewrite: 0.2, trainer.callbacks.keep: 2.0}
m0.4-n0.5: {trainer.callbacks.generator.rewrite: 0.4, trainer.callbacks.keep: 0.5}
m0.4-n1.0: {trainer.callbacks.generator.rewrite: 0.4, trainer.callbacks.keep: 1.0}
m0.4-n2.0: {trainer.callbacks.generator.rewrite: 0.4, trainer.callbacks.keep: 2.0}
m0.6-n0.5: {trainer.callbacks.generator.rewrite: 0.6, trainer.callbacks.keep: 0.5}
m0.6-n1.0: {trainer.callbacks.generator.rewrite: 0.6, trainer.callbacks.keep: 1.0}
m0.6-n2.0: {trainer.callbacks.generator.rewrite: 0.6, trainer.callbacks.keep: 2.0}
m0.8-n0.5: {trainer.callbacks.generator.rewrite: 0.8, trainer.callbacks.keep: 0.5}
m0.8-n1.0: {trainer.callbacks.generator.rewrite: 0.8, trainer.callbacks.keep: 1.0}
m0.8-n2.0: {trainer.callbacks.generator.rewrite: 0.8, trainer.callbacks.keep: 2.0}
m1.0-n0.5: {trainer.callbacks.generator.rewrite: 1.0, trainer.callbacks.keep: 0.5}
m1.0-n1.0: {trainer.callbacks.generator.rewrite: 1.0, trainer.callbacks.keep: 1.0}
m1.0-n2.0: {trainer.callbacks.generator.rewrite: 1.0, trainer.callbacks.keep: 2.0}
