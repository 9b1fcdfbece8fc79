"""The edit distance of two lines, many cells at a time in the bits of a number (Myers, 1999)."""

from mtdisparity.jit import inline
from mtdisparity.metrics.blocks import Integers

BITS = 62
"""The words of a stretch. Two numbers of so many bits add up without overflow."""
ALL_BITS = (1 << BITS) - 1


@inline
def toggle_places(places: Integers, wanted: Integers) -> None:
    """Set the bit of each word's place, or clear it again. `places` is by stretch and word."""
    for j in range(len(wanted)):
        places[j // BITS, wanted[j]] ^= 1 << (j % BITS)


@inline
def edit_distance(words: Integers, places: Integers, wanted_length: int, steps: Integers) -> int:
    """`places` describes the other line, and `steps` is scratch as long as `words`."""
    for i in range(len(words)):
        steps[i] = 1
    for stretch in range((wanted_length + BITS - 1) // BITS):
        top = min(BITS, wanted_length - stretch * BITS) - 1
        rises, falls = ALL_BITS, 0
        for i in range(len(words)):
            equal, rose, fell = places[stretch, words[i]], int(steps[i] > 0), int(steps[i] < 0)
            level = equal | falls
            equal |= fell
            across = (((equal & rises) + rises) ^ rises) | equal
            ups, downs = (falls | ~(across | rises)) & ALL_BITS, rises & across
            steps[i] = (ups >> top & 1) - (downs >> top & 1)
            ups, downs = ups << 1 | rose, downs << 1 | fell
            rises, falls = (downs | ~(level | ups)) & ALL_BITS, ups & level
    distance = wanted_length
    for i in range(len(words)):
        distance += steps[i]
    return distance
