"""Kneser-Ney estimation and ARPA scoring, straight from their definitions."""

import gzip
from collections import Counter
from functools import cache


def kneser_ney(sentences, order):
    """Each n-gram's probability, and each context's back-off weight."""
    occurrences = Counter(
        tuple(words[start : start + length])
        for words in (["<s>", *sentence, "</s>"] for sentence in sentences)
        for length in range(1, order + 1)
        for start in range(len(words) - length + 1)
    )
    counts = {
        ngram: count
        if len(ngram) == order or ngram[0] == "<s>"
        else sum(longer[1:] == ngram for longer in occurrences)
        for ngram, count in occurrences.items()
    } | {("<s>",): 0, ("<unk>",): 0}
    vocabulary_size = sum(len(ngram) == 1 for ngram in counts) - 1

    @cache
    def discounts(length):
        n = Counter(count for ngram, count in counts.items() if len(ngram) == length)
        if n[1] and n[2] and n[3]:
            found = [k - (k + 1) * n[1] / (n[1] + 2 * n[2]) * n[k + 1] / n[k] for k in (1, 2, 3)]
            if min(found) > 0:
                return [0, *found]
        return [0, 0.5, 1, 1.5]

    def discount(ngram):
        return discounts(len(ngram))[min(counts[ngram], 3)]

    @cache
    def total_and_backoff(context):
        following = [ngram for ngram in counts if ngram[:-1] == context]
        total = sum(counts[ngram] for ngram in following)
        return total, sum(map(discount, following)) / total if total else 1

    def probability(ngram):
        total, backoff = total_and_backoff(ngram[:-1])
        lower = probability(ngram[1:]) if len(ngram) > 1 else 1 / vocabulary_size
        return (counts[ngram] - discount(ngram)) / total + backoff * lower

    return {
        ngram: (1 if ngram == ("<s>",) else probability(ngram), total_and_backoff(ngram)[1])
        for ngram in counts
    }


def read_arpa(path):
    """Each n-gram's log10 probability and back-off."""
    data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    rows = (line.split("\t") for line in data.decode().split("\n") if "\t" in line)
    return {tuple(row[1].split(" ")): (float(row[0]), float(row[2]) if row[2:] else 0.0) for row in rows}


def log10_probability(model, sentence):
    def given(context, word):
        if (*context, word) in model:
            return model[(*context, word)][0]
        return model.get(context, (0, 0))[1] + given(context[1:], word)

    words = ("<s>", *(word if (word,) in model else "<unk>" for word in sentence), "</s>")
    return sum(given(words[:place], words[place]) for place in range(1, len(words)))
