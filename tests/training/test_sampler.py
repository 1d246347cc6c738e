import math

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from eventlight.training.sampler import StepSampler


def slices(items, batch_size, steps, world_size=1, accumulation=1, seed=0):
    sizes, per_epoch = np.arange(items) % 5, math.ceil(items / batch_size)
    samplers = [
        StepSampler(sizes, batch_size, per_epoch, steps, seed, rank, world_size, accumulation)
        for rank in range(world_size)
    ]
    assert {len(list(sampler)) for sampler in samplers} == {len(samplers[0])}
    return [part for sampler in samplers for part in sampler]


layouts = st.tuples(st.integers(1, 4), st.integers(1, 3))


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.integers(1, 30), st.integers(1, 8), st.floats(0, 1), layouts, layouts)
def test_an_epoch_has_each_item_once_wherever_it_is_resumed_and_on_whatever_devices(items, size, cut, before, after):
    per_epoch = math.ceil(items / size)
    resumed_at = per_epoch + int(cut * per_epoch)
    parts = slices(items, size, range(per_epoch, resumed_at), *before)
    parts += slices(items, size, range(resumed_at, 2 * per_epoch), *after)
    assert sorted(item for part in parts for item in part.items) == list(range(items))


def test_a_steps_batch_does_not_depend_on_the_devices():
    (whole,) = slices(20, 6, range(5, 6))
    parts = slices(20, 6, range(5, 6), world_size=4, accumulation=2)
    assert sorted(item for part in parts for item in part.items) == sorted(whole.items)
    assert [len(part.items) for part in parts].count(0) == 2
    assert all(part.batch.tolist() == whole.batch.tolist() for part in parts)


def test_epochs_and_seeds_are_shuffled_differently():
    draws = [slices(50, 10, range(step, step + 1), seed=seed)[0] for step, seed in [(0, 0), (5, 0), (0, 1)]]
    assert len({frozenset(draw.items) for draw in draws}) == 3
