"""Writing an estimated model as an ARPA file."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from mtdisparity.jit import bare_kernel
from mtdisparity.smt.formats.printing import (
    NUMBER_BYTES,
    Spellings,
    encode_block,
    put_byte,
    put_number,
    put_word,
    write_blocks,
)
from mtdisparity.smt.formats.scanning import NEWLINE, TAB
from mtdisparity.smt.lm.kneser_ney import Ngrams
from mtdisparity.smt.parallel import ordered_map, progress, ranges

LINES_PER_BLOCK = 50_000
DIGITS = 7


def write_arpa(path: Path, vocabulary: Sequence[str], orders: Sequence[Ngrams], threads: int = 1) -> None:
    spellings = Spellings.of(vocabulary)
    word_bytes = np.diff(spellings.starts) + 1

    def print_block(job: tuple[int, int, int]) -> bytes | memoryview:
        order, start, end = job
        words, rows = np.empty((end - start, order), np.int32), np.arange(start, end)
        for column in reversed(range(order)):
            words[:, column], rows = orders[column].word[rows], orders[column].context[rows]
        buffer = np.empty(word_bytes[words].sum() + 2 * NUMBER_BYTES * len(words), np.uint8)
        ngrams = orders[order - 1]
        size = _print_ngrams(
            buffer, spellings, words, ngrams.probability[start:end], ngrams.backoff[start:end]
        )
        return encode_block(path, buffer[:size].data)

    with write_blocks(path) as stream:
        counts = "".join(f"ngram {order}={len(ngrams.word)}\n" for order, ngrams in enumerate(orders, 1))
        stream.write(encode_block(path, f"\\data\\\n{counts}".encode()))
        for order, ngrams in enumerate(orders, 1):
            stream.write(encode_block(path, f"\n\\{order}-grams:\n".encode()))
            jobs = [(order, *lines) for lines in ranges(len(ngrams.word), LINES_PER_BLOCK)]
            blocks = ordered_map(print_block, jobs, threads)
            stream.writelines(progress(blocks, f"writing {order}-grams", "blocks", len(jobs)))
        stream.write(encode_block(path, b"\n\\end\\\n"))


@bare_kernel
def _print_ngrams(
    buffer: np.ndarray, spellings: Spellings, words: np.ndarray, probability: np.ndarray, backoff: np.ndarray
) -> int:
    position = 0
    for row in range(len(words)):
        position = put_byte(buffer, put_number(buffer, position, probability[row], DIGITS), TAB)
        for word in words[row]:
            position = put_word(buffer, position, spellings, word)
        position -= 1
        if len(backoff):
            position = put_number(buffer, put_byte(buffer, position, TAB), backoff[row], DIGITS)
        position = put_byte(buffer, position, NEWLINE)
    return position
