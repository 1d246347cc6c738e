"""Grouping sequences by length, so that an encoder spends little on padding."""

import numpy as np


def group_by_length(lengths: np.ndarray, call_cost: int) -> list[np.ndarray]:
    """The indices of each group, for the grouping with the fewest padded positions plus `call_cost` for each group."""
    order = np.argsort(lengths, kind="stable")
    distinct, counts = np.unique(lengths, return_counts=True)
    ends = np.concatenate([[0], np.cumsum(counts)])
    cost = np.zeros(len(distinct) + 1)
    group_start = np.zeros(len(distinct) + 1, dtype=int)
    for last, length in enumerate(distinct, start=1):
        options = cost[:last] + (ends[last] - ends[:last]) * length + call_cost
        group_start[last] = options.argmin()
        cost[last] = options.min()
    groups, last = [], len(distinct)
    while last:
        groups.append(order[ends[group_start[last]] : ends[last]])
        last = group_start[last]
    return groups
