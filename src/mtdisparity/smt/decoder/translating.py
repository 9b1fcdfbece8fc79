"""Translating a file of tokenized sentences, with n-best lists in Moses' format."""

from collections.abc import Iterator
from contextlib import nullcontext
from itertools import chain
from pathlib import Path

from mtdisparity.io.files import write_text
from mtdisparity.io.lines import iter_lines
from mtdisparity.io.streams import emit_lines
from mtdisparity.smt.decoder.decoder import Decoder
from mtdisparity.smt.formats.ini import Ini
from mtdisparity.smt.formats.weights import UNKNOWN_WORD_PENALTY, feature_slices
from mtdisparity.smt.parallel import batches, ordered_map, progress

SENTENCES_PER_JOB = 8


def translate_file(
    ini: Ini, source: Path | None, output: Path | None, nbest: int, nbest_path: Path | None, threads: int
) -> None:
    """`None` stands for standard input or output."""
    decoder, entry = Decoder(ini, threads), _entry_format(ini)

    def translate(number: int, line: str) -> tuple[str, str]:
        words = line.split()
        translations = decoder.translate(words, nbest)
        texts = decoder.spell(translations, words)
        if nbest_path is None:
            return texts[0], ""
        scores = (translations.features * decoder.weights).sum(axis=1).tolist()
        rows = zip(texts, translations.features.tolist(), scores, strict=True)
        return texts[0], "".join(
            entry.format(*features, number=number, text=text and f"{text} ", score=score)
            for text, features, score in rows
        )

    def best_lines() -> Iterator[str]:
        jobs = batches(enumerate(iter_lines(source)), SENTENCES_PER_JOB)
        results = ordered_map(lambda job: [translate(*numbered) for numbered in job], jobs, threads)
        with write_text(nbest_path) if nbest_path else nullcontext() as lists:
            for best, entries in progress(chain.from_iterable(results), "decoding", "sentences"):
                if lists:
                    lists.write(entries)
                yield best

    emit_lines(output, best_lines())


def _entry_format(ini: Ini) -> str:
    """A format string that takes the whole feature vector and prints the features that the model has."""
    fields = []
    for feature, places in feature_slices().items():
        if feature in ini.weights and feature != UNKNOWN_WORD_PENALTY:
            name = ini.name_of(feature).replace("{", "{{").replace("}", "}}")
            fields += [f"{name}=", *(f"{{{place}:.7g}}" for place in places)]
    return f"{{number}} ||| {{text}} ||| {' '.join(fields)} ||| {{score:.8g}}\n"
