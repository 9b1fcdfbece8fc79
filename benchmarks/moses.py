"""An existing Moses install, and a text model prepared for it in its fastest formats."""

import re
from pathlib import Path

from measuring import find_peer, measure, open_text


def program(install: Path | None, *names: str) -> Path | None:
    return find_peer(install, "--moses", *(f"bin/{name}" for name in names))


def script(install: Path | None, name: str) -> Path | None:
    return find_peer(install, "--moses", f"scripts/training/{name}")


def binarize_for_moses2(install: Path | None, phrases: Path, reordering: Path, arpa: Path) -> bool:
    """Write `probing`, a probing table with the reordering scores inside, and `kenlm.bin`."""
    create, build = program(install, "CreateProbingPT", "CreateProbingPT2"), program(install, "build_binary")
    if not (create and build):
        return False
    with open_text(phrases) as table, open_text(reordering) as order, Path("joined").open("w") as joined:
        for line, orientations in zip(table, order, strict=True):
            joined.write(f"{line.rstrip()} {{{{LexRO {orientations.split('|||')[2].strip()}}}}}\n")
    scores = ["--num-scores", "4", "--num-lex-scores", "6", "--log-prob"]
    measure(create, *scores, "--input-pt", "joined", "--output-dir", "probing")
    measure(build, arpa, "kenlm.bin")
    return True


def moses2_ini(text_ini: Path) -> Path:
    """The same weights and limits, for the files of `binarize_for_moses2`."""
    text = text_ini.read_text().replace("PhraseDictionaryMemory", "ProbingPT")
    for feature, place in (
        ("ProbingPT", f"path={Path('probing').resolve()}"),
        ("LexicalReordering", "property-index=0"),
        ("KENLM", f"path={Path('kenlm.bin').resolve()}"),
    ):
        text = re.sub(rf"^({feature} .*)path=\S+", rf"\g<1>{place}", text, flags=re.MULTILINE)
    path = Path(f"moses2-{text_ini.name}")
    path.write_text(text)
    return path.resolve()
