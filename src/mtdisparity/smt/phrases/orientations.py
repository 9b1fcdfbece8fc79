"""How a phrase can lie toward its neighbour, in the order of a reordering table's columns."""

MONOTONE, SWAP, DISCONTINUOUS = range(3)
ORIENTATIONS = 3
