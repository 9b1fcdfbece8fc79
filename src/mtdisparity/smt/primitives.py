"""Hashing and a priority queue for kernels."""

import numpy as np

from mtdisparity.jit import inline

HEAP_ITEM = np.dtype([("priority", "f8"), ("value", "i8")])


@inline
def mix(seed: int, value: int) -> int:
    """Fold a value into a 64-bit hash; every bit of the result depends on both.

    Binary phrase tables store these hashes, so a change needs a new format version.
    """
    bits = (np.uint64(seed) + np.uint64(value) + np.uint64(0x2545F4914F6CDD1D)) * np.uint64(
        0x9E3779B97F4A7C15
    )
    bits = (bits ^ (bits >> np.uint64(32))) * np.uint64(0xD6E8FEB86659FD93)
    return np.int64(bits ^ (bits >> np.uint64(29)))  # type: ignore[return-value]


@inline
def find_slot(keys: np.ndarray, key: int) -> int:
    """Where `key` is, or belongs, in a table whose size is a power of two and whose free slots hold 0."""
    mask = len(keys) - 1
    slot = (key >> 8) & mask
    while keys[slot] != 0 and keys[slot] != key:
        slot = (slot + 1) & mask
    return slot


def table_size(entries: int) -> int:
    """A size for `find_slot` that leaves the table at most half full."""
    return 2 << int(entries).bit_length()


@inline
def heap_push(heap: np.ndarray, size: int, priority: float, value: int) -> int:
    """Add to a heap of HEAP_ITEM, lowest priority on top, and return its new size."""
    place = size
    while place > 0 and heap[(place - 1) >> 1].priority > priority:
        heap[place] = heap[(place - 1) >> 1]
        place = (place - 1) >> 1
    heap[place].priority = priority
    heap[place].value = value
    return size + 1


@inline
def heap_pop(heap: np.ndarray, size: int) -> int:
    """Drop the top of a heap and return its new size."""
    size -= 1
    place, child = 0, 1
    while child < size:
        child += child + 1 < size and heap[child + 1].priority < heap[child].priority
        if heap[child].priority >= heap[size].priority:
            break
        heap[place] = heap[child]
        place, child = child, 2 * child + 1
    heap[place] = heap[size]
    return size
