# SENDIR's six sparse masks, and attention without one
narrative: {model.mask: narrative}
flashback: {model.mask: flashback}
global-forward: {model.mask: global_forward}
global-backward: {model.mask: global_backward}
banded: {model.mask: banded}
random: {model.mask: random}
dense: {model.mask: dense}
