"""Making a binary copy of a whole model."""

from dataclasses import replace
from pathlib import Path

from mtdisparity.io.files import atomic_path
from mtdisparity.smt.formats.ini import Ini, write_ini
from mtdisparity.smt.lm.model import LanguageModel
from mtdisparity.smt.phrases.table import PhraseTable


def binarize(ini: Ini, folder: Path, quantize_bits: int | None = None, threads: int = 1) -> None:
    new_ini = folder / "moses.ini"
    phrases, lm = folder / "phrases.bin", folder / "lm.bin"
    with atomic_path(phrases) as new_phrases, atomic_path(lm) as new_lm:
        PhraseTable(ini.phrase_table, ini.reordering_table, threads).save(new_phrases)
        LanguageModel(ini.lm, threads).save(new_lm, quantize_bits)
    write_ini(
        replace(ini, phrase_table=phrases, reordering_table=ini.reordering_table and phrases, lm=lm), new_ini
    )
