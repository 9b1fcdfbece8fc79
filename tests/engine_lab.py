"""Small random models, and readers of Moses' formats that share no code with the engine's."""

import gzip
import random
import re
from itertools import product
from pathlib import Path
from typing import NamedTuple

from naive.lm import read_arpa
from text_lab import run, save

SOURCE_WORDS, TARGET_WORDS = "abcd", "VWXYZ"
FEATURES = ["LexicalReordering0", "Distortion0", "LM0", "WordPenalty0", "PhrasePenalty0", "TranslationModel0"]


class ToyModel(NamedTuple):
    ini: Path
    table: dict
    lm: dict
    weights: list


class Entry(NamedTuple):
    sentence: int
    text: str
    features: list
    score: float


def sentences(generator, words, count, longest):
    return [" ".join(generator.choices(words, k=generator.randint(1, longest))) for _ in range(count)]


def toy_model(folder, seed=0, distortion=6, extra="", lm_order=None, more_targets=()):
    """Text files with random scores and weights. The word d has no entry of its own."""
    generator = random.Random(seed)

    def probabilities(count):
        return [round(generator.uniform(0.05, 1), 4) for _ in range(count)]

    phrases = [*product("abc"), *generator.sample(list(product(SOURCE_WORDS, repeat=2)), 8), tuple("abc")]
    table = {
        phrase: {
            tuple(target.split()): (probabilities(4), probabilities(6))
            for target in (*sentences(generator, TARGET_WORDS, 2, 2), *more_targets)
        }
        for phrase in phrases
    }
    for column, name in enumerate(("phrases", "reordering")):
        rows = [
            (source, target, table[source][target][column]) for source in table for target in table[source]
        ]
        save(folder / name, [" ||| ".join(" ".join(map(str, field)) for field in row) for row in rows])
    text = save(folder / "lm-text", sentences(generator, [*TARGET_WORDS[:-1], "d"], 30, 6))
    run("lm", "--order", lm_order or 2 + seed % 3, "--text", text, "--arpa", folder / "lm.arpa")
    weights = [round(generator.uniform(-0.3, 1), 3) for _ in range(14)]
    text = f"""[distortion-limit]
{distortion}
{extra}
[feature]
UnknownWordPenalty
WordPenalty
PhrasePenalty
PhraseDictionaryMemory name=TranslationModel0 num-features=4 path=phrases input-factor=0 output-factor=0
LexicalReordering name=LexicalReordering0 type=wbe-msd-bidirectional-fe-allff path=reordering
Distortion
KENLM name=LM0 factor=0 path=lm.arpa
[weight]
LexicalReordering0= {{}} {{}} {{}} {{}} {{}} {{}}
Distortion0= {{}}
LM0= {{}}
WordPenalty0= {{}}
PhrasePenalty0= {{}}
TranslationModel0= {{}} {{}} {{}} {{}}
UnknownWordPenalty0= 1
""".format(*weights)
    return ToyModel(save(folder / "moses.ini", text), table, read_arpa(folder / "lm.arpa"), [*weights, 1])


def fields(path):
    data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    return [[field.strip() for field in line.split("|||")] for line in data.decode().split("\n")[:-1]]


def read_table(path):
    return {(row[0], row[1]): [float(score) for score in row[2].split()] for row in fields(path)}


def read_nbest(path):
    return [
        Entry(int(number), text, _features(values), float(score))
        for number, text, values, score in fields(path)
    ]


def _features(text):
    """In Moses' order. Moses2 has another."""
    values = dict(re.findall(r"(\w+)=([^A-Z]*)", text))
    return [float(value) for name in sorted(values, key=FEATURES.index) for value in values[name].split()]


def nbest(ini, lines, count, folder, *options):
    run("decode", "--ini", ini, "--nbest", count, "--nbest-file", folder / "nbest", *options, stdin=lines)
    return read_nbest(folder / "nbest")


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    return save(path, text.replace(old, new, 1))
