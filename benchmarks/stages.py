"""The stages of training, as an install of mtdisparity runs them."""

import filecmp
from pathlib import Path

from measuring import TABLES, Argument, Cost, Install


class Trainer:
    """Reads `train.ko`, `train.ja` and `lm-text`, and writes into a folder named after the install."""

    def __init__(self, install: Install, megabytes: int | None = None) -> None:
        self.name, self.folder, self._run = install.name, Path(install.name), install
        self._budget = {"memory": megabytes} if megabytes and install.has("phrases", "--memory") else {}
        self._texts = {"source": "train.ko", "target": "train.ja"}
        self._tables = {option: self.folder / name for option, name in TABLES.items()}
        self.folder.mkdir()

    def compile(self) -> None:
        """Go through every stage on a toy corpus, so that no measured run compiles."""
        for name, text in (("train.ko", "a b"), ("train.ja", "A B"), ("lm-text", "A B")):
            Path(name).write_text(f"{text}\n")
        self.align()
        self.text_tables(self.folder / "links")
        self.binary_table(self.folder / "links")
        self.binary_lm()

    def align(self) -> Cost:
        return self._run("align", **self._texts, output=self.folder / "links", **self._budget)

    def text_tables(self, links: Argument) -> Cost:
        return self._run("phrases", **self._texts, alignment=links, **self._tables, **self._budget)

    def binary_table(self, links: Argument) -> Cost:
        output = self.folder / "phrases.bin"
        return self._run("phrases", **self._texts, alignment=links, output=output, **self._budget)

    def binary_lm(self, **quantize: int) -> Cost:
        output = self.folder / "lm.bin"
        return self._run("lm", order=5, text="lm-text", output=output, **quantize, **self._budget)


def print_sameness(one: Trainer, other: Trainer) -> None:
    for name in ("links", "phrases.bin", "lm.bin"):
        same = filecmp.cmp(one.folder / name, other.folder / name, shallow=False)
        print(f"{name}: {'the same bytes' if same else 'DIFFERENT'} from both installs", flush=True)
