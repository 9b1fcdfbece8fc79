"""Two tiny parallel corpora, drawn from hand-sized grammars: Korean-Japanese and English-German.

Many words have two translations, so that no system can get every sentence right.
As a script, it writes a small Korean-Japanese experiment into the folder given.
"""

import random
import sys
from pathlib import Path

import yaml

SIZES = {"train": 150, "dev": 20, "devtest": 10, "test": 20}

KO_JA = (
    {"오늘": "今日|本日", "어제": "昨日", "밤에": "夜に|夜間に", "다시": "再び|再度", "먼저": "まず|最初に"},
    {"관리자가": "管理者が", "사용자가": "ユーザーが|利用者が", "서버가": "サーバーが", "학생이": "学生が"},
    {"새": "新しい|新規の", "큰": "大きな|大きい", "모든": "すべての|全部の", "이": "この", "3개의": "3個の"},
    {"파일을": "ファイルを", "문서를": "文書を|書類を", "장치를": "装置を|機器を", "[표 1]을": "[表1]を"},
    {
        "삭제했습니다.": "削除しました。|消去しました。",
        "확인합니다.": "確認します。",
        "만듭니다.": "作成します。",
    },
)
EN_DE = (
    {"the teacher": "der Lehrer|die Lehrerin", "Anna": "Anna", "my friend": "mein Freund|meine Freundin"},
    {"has": "hat", "had": "hatte"},
    {"seen": "gesehen|erblickt", "bought": "gekauft|erworben", "painted": "gemalt|gestrichen"},
    {"the old": "das alte", "a small": "ein kleines|ein winziges", "the new": "das neue|das moderne"},
    {"house": "Haus|Gebäude", "car": "Auto|Fahrzeug", "boat": "Boot|Schiff", "picture": "Bild"},
    {"today": "heute", "in Berlin": "in Berlin", "with my friend": "mit meinem Freund", "again": "wieder"},
)
GERMAN_ORDER = (0, 1, 3, 4, 5, 2)
ONLY_IN_DEVTEST = ("관리자가 사진을 확인합니다.", "管理者が写真を確認します。")


def korean_japanese():
    """Pairs by split. One training pair has between 40 and 80 tokens a side."""
    splits = _draw(KO_JA, lambda source, target: (" ".join(source), "".join(target)))
    sources, targets = zip(*splits["train"][:5], strict=True)
    splits["train"].append((" ".join(sources), "".join(targets)))
    splits["devtest"].append(ONLY_IN_DEVTEST)
    return splits


def english_german():
    def sentence(words):
        text = " ".join(words)
        return f"{text[0].upper()}{text[1:]}."

    return _draw(EN_DE, lambda source, target: (sentence(source), sentence(target[i] for i in GERMAN_ORDER)))


def _draw(slots, join):
    generator, pairs = random.Random(1), {}
    while len(pairs) < sum(SIZES.values()):
        words = [generator.choice(list(slot)) for slot in slots]
        choices = [generator.choice(slot[word].split("|")) for slot, word in zip(slots, words, strict=True)]
        pairs.setdefault(*join(words, choices))
    remaining = iter(pairs.items())
    return {split: [next(remaining) for _ in range(size)] for split, size in SIZES.items()}


def write_corpus(folder, splits, languages):
    """Write one file a split and language under `folder`/data, and return the config's `corpus`."""
    (folder / "data").mkdir(parents=True, exist_ok=True)
    corpus = {split: [f"data/{split}.{language}" for language in languages] for split in splits}
    for split, pairs in splits.items():
        for path, lines in zip(corpus[split], zip(*pairs, strict=True), strict=True):
            (folder / path).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return corpus


def use_in_default_config(folder):
    """Point the config that `mtdisparity init` wrote at the tiny corpus, as a user would at their own."""
    path = folder / "config" / "config.yaml"
    config = yaml.safe_load(path.read_bytes())
    config["corpus"] = write_corpus(folder, korean_japanese(), ("ko", "ja"))
    config.pop("judgments", None)
    path.write_text(yaml.safe_dump(config, sort_keys=False), encoding="utf-8")


if __name__ == "__main__":
    use_in_default_config(Path(sys.argv[1]))
