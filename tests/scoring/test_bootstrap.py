import numpy as np
import pytest

from eventlight.scoring.bootstrap import paired_bootstrap


def accuracy(counts):
    return counts[0] / counts[1]


def system(*seeds):
    """Counts of (right, asked) for each seed and unit."""
    right = np.array(seeds, dtype=float)
    return np.stack([right, np.ones_like(right)], axis=-1)


def test_the_interval_and_p_value_match_the_normal_approximation():
    a = system([1] * 200 + [0] * 200)
    b = system([0] * 30 + [1] * 220 + [0] * 150)
    error = np.std(b[0, :, 0] - a[0, :, 0]) / 20
    result = paired_bootstrap(a, b, accuracy, samples=4000)
    assert (result.a, result.b, result.difference) == pytest.approx((0.5, 0.55, 0.05))
    assert (result.low, result.high) == pytest.approx((0.05 - 1.96 * error, 0.05 + 1.96 * error), abs=0.004)
    assert result.p_value == pytest.approx(0.025, abs=0.012)


def test_a_system_does_not_differ_from_itself():
    a = system([1, 0, 1, 1, 0])
    result = paired_bootstrap(a, a, accuracy, samples=200)
    assert (result.low, result.high, result.p_value) == (0, 0, 1)


def test_seeds_that_disagree_widen_the_interval():
    steady, shaky = system([1] * 50, [1] * 50), system([1] * 50, [0] * 50)
    result = paired_bootstrap(shaky, steady, accuracy, samples=500)
    assert (result.difference, result.low, result.high) == (0.5, 0, 1)
