"""What to tell a user whose run has ended under its baseline, or before dev stopped improving."""

from collections.abc import Sequence
from typing import Any

UNDER_BASELINE = (
    "Look at dev in metrics.csv. If it stays flat, try another --model.optimization.learning_rate. If it peaks early, "
    "the model needs more training data or a better --model.encoder."
)
TEST_UNDER_BASELINE = (
    "On dev it is not, so test may be small or unlike dev. `eventlight study --seeds 1 2 3` shows how much is chance."
)
STILL_RISING = "Run the same command with a higher --trainer.max_epochs (or max_steps) to go on training."
RISING_AND_PRUNED = "To train longer, give a higher --trainer.max_epochs (or max_steps) and a new --run_dir."


def dev_still_rising(rows: Sequence[dict[str, Any]], headline: str, chosen_step: int) -> bool:
    """Whether the last validation in these rows of metrics.csv is the chosen one, and beat another of its phase."""
    validations = [row for row in rows if f"dev/{headline}" in row]
    if len(validations) < 2:
        return False
    before, last = validations[-2:]
    return last["step"] == chosen_step and before["phase"] == last["phase"]


def advice(scores: dict[str, Any], can_go_on: bool = True) -> list[str]:
    """Notes on a run's `scores.json`."""
    name, rising, notes = scores["headline"], scores["training"].get("dev_still_rising"), []
    for split, floor, remedy in (("dev", "dev_floor", UNDER_BASELINE), ("test", "floor", TEST_UNDER_BASELINE)):
        if scores[split] and scores[split][name] < scores[floor][name]:
            notes.append(
                f"{split} {name} is {scores[split][name]:.4f}, under the {scores[floor][name]:.4f} of the baseline, "
                f"a simple rule that needs no neural network. {'' if rising else remedy}".strip()
            )
            break
    if rising:
        notes.append(
            f"dev {name} was still rising at the last validation. {STILL_RISING if can_go_on else RISING_AND_PRUNED}"
        )
    return notes
