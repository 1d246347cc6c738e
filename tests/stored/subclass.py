"""A user's subclass, as the manual shows it."""

from torch import nn

from eventlight.lightning_modules import PLMEE


class DeepHead(PLMEE):
    def __init__(self, hidden: int = 128, **kwargs):
        super().__init__(**kwargs)
        self.save_hyperparameters()

    def build_network(self, encoder):
        super().build_network(encoder)
        hidden, classes = self.hparams.hidden, self.trigger_classifier.out_features
        self.trigger_classifier = nn.Sequential(nn.Linear(encoder.width, hidden), nn.GELU(), nn.Linear(hidden, classes))
