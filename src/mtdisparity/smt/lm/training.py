"""From tokenized text to a binary language model, to an ARPA file, or to both."""

from collections.abc import Sequence
from pathlib import Path

from mtdisparity.errors import InputError, require_at_most
from mtdisparity.smt.lm.arpa_writer import write_arpa
from mtdisparity.smt.lm.binary_writer import write_binary
from mtdisparity.smt.lm.counting import count_ngrams, read_text
from mtdisparity.smt.lm.kneser_ney import estimate
from mtdisparity.smt.spilling import spill_beside

MAX_ORDER = 100
# The text and two orders' ids at each position; later, two orders' probabilities.
RESIDENT_BYTES_PER_WORD = 16


def train_lm(
    texts: Sequence[Path],
    order: int,
    binary: Path | None,
    arpa: Path | None,
    quantize_bits: int | None,
    threads: int,
    megabytes: int,
) -> None:
    if not (output := binary or arpa):
        raise InputError("give --output for a binary model, --arpa for a text one, or both")
    require_at_most(MAX_ORDER, order=order)
    if quantize_bits and not binary:
        raise InputError("--quantize applies to the binary model; give --output too")
    vocabulary, words = read_text(texts, threads)
    with spill_beside(output, megabytes) as spill:
        spill.reserve(RESIDENT_BYTES_PER_WORD * len(words), "the text and one order's n-grams")
        threads = spill.affordable(threads)
        orders = count_ngrams(words, len(vocabulary), order, threads, spill)
        del words
        estimate(orders, threads, spill)
        if arpa:
            write_arpa(arpa, vocabulary, orders, threads)
        if binary:
            write_binary(binary, vocabulary, orders, quantize_bits, threads, spill)
