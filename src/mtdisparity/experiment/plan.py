"""The jobs that take a corpus to each system's translations."""

from typing import Any

from mtdisparity.experiment.checks import SPLITS
from mtdisparity.experiment.experiment import Experiment, RunFiles, TrainingFiles
from mtdisparity.experiment.inputs import megabytes
from mtdisparity.experiment.jobs import Files, Plan, numbered, paths_in
from mtdisparity.experiment.keys import Corpus
from mtdisparity.experiment.systems import TrainedRun
from mtdisparity.options import as_values
from mtdisparity.text.segmenters import default_segmenter

READING_OPTIONS = ("format", "separator", "columns", "quoting", "skip_lines", "encoding", "msgid_language")


def plan_experiment(experiment: Experiment) -> Plan:
    plan = Plan(experiment)
    if experiment.config.corpus:
        _plan_texts(plan, experiment.config.corpus)
    for run in experiment.trained:
        _SystemPlanner(plan, run).plan_all()
    if experiment.trained and len(plan.texts["test"]) > 1:
        _plan_overlap(plan)
    return plan


def training_files(plan: Plan) -> TrainingFiles:
    """Where the jobs will put what the evaluation reads."""
    runs = {
        name: RunFiles(files["output"], files["trace"], files.get("tuning_log"))
        for name, files in plan.files.items()
    }
    logs = [(job.name, job.log) for job in plan.jobs.values()]
    return TrainingFiles(plan.texts.get("test", ()), runs, plan.overlap, logs)


def _plan_texts(plan: Plan, corpus: Corpus) -> None:
    config, inputs = plan.experiment.config, plan.experiment.inputs
    options = {name: getattr(corpus, name) for name in READING_OPTIONS}
    languages = {"source_language": config.source_language, "target_language": config.target_language}

    def read(split: str, paths: list[str], **options: Any) -> list[str]:
        is_file_a_side = options["format"] in ("lines", "segments")
        sides = len(paths) if is_file_a_side else len(options["columns"] or (1, 2))
        plan.sizes[split] = megabytes(paths)
        given = {name: value for name, value in options.items() if value}
        return numbered(plan.add(f"read_{sides}_sides", split, {"files": paths}, **given, **languages), sides)

    if corpus.split:
        paths = [inputs.path(path) for path in corpus.files]
        paths += [inputs.wheel(*wheel) for wheel in corpus.wheels.items()]
        source, target = read("train", paths, unique=corpus.unique, **options)
        folder = plan.add("split", "corpus", {"source": source, "target": target}, **as_values(corpus.split))
        for split in filter(corpus.has, SPLITS):
            plan.texts[split] = [f"{folder}/{split}.source", f"{folder}/{split}.target"]
    for split in SPLITS:
        if paths := [inputs.path(path) for path in getattr(corpus, split)]:
            plan.texts[split] = read(split, paths, unique=corpus.unique and split == "train", **options)
    if (test := config.test).source:
        paths = [inputs.path(path) for path in (test.source, *test.references)]
        fields = [
            field for field in (test.source_field or test.field, test.reference_field or test.field) if field
        ]
        reading = {"skip_lines": test.skip_lines, "encoding": test.encoding, "field": fields}
        plan.texts["test"] = read("test", paths, format="segments", **reading)


def _plan_overlap(plan: Plan) -> None:
    config, (source, *references) = plan.experiment.config, plan.texts["test"]
    seen: Files = {split: plan.texts[split][:2] for split in ("train", "devtest") if split in plan.texts}
    texts = {"texts": sorted({*plan.texts["test"], *paths_in(seen), *paths_in(plan.lm_texts)})}
    options = {
        "source": source,
        "reference": references,
        "lm": [[system.name, *plan.lm_texts[system.runs[0].name]] for system in plan.experiment.systems],
        "segmenter": next(iter(config.segmenters), default_segmenter(config.target_language)),
    }
    plan.overlap = f"{plan.add('overlap', 'audit', texts, **options, **seen)}/overlap.tsv"


class _SystemPlanner:
    """Adds the jobs of one trained system to a plan."""

    def __init__(self, plan: Plan, run: TrainedRun) -> None:
        self.plan, self.run, self.settings = plan, run, run.settings
        self.files = plan.files.setdefault(run.name, {})
        self.input_path = plan.experiment.inputs.path

    def plan_all(self) -> None:
        plan, name, files = self.plan, self.run.name, self.files
        model = self.phrase_tables() | {"lm": self.language_model()}
        files.update(model)
        files["ini"] = self.weighted_ini(model)
        files["test_source"] = self.prepare("source", "test", plan.texts["test"][0])
        # The ini file only names the tables, so a job that reads it depends on them too.
        inputs: Files = {"ini": files["ini"], "model": list(model.values())}
        decoded = plan.add_in_shards("decode", name, plan.sizes["test"], files["test_source"], inputs)
        files["translation"] = plan.joined("join", name, decoded, "text.txt")
        files["trace"] = plan.joined("join_traces", name, decoded, "trace.jsonl.gz")
        options = {"tokenizer": self.settings.target_tokenizer, "language": self.language("target")}
        folder = self.add(
            "detokenize", {"text": files["translation"]}, recase=self.settings.truecase, **options
        )
        files["output"] = f"{folder}/text.txt"

    def add(self, rule: str, inputs: Files, **options: Any) -> str:
        return self.plan.add(rule, self.run.name, inputs, **options)

    def language(self, side: str) -> str:
        return getattr(self.plan.experiment.config, f"{side}_language")

    def tokenize(self, side: str, split: str, text: str, size: float | None) -> str:
        plan, tokenizer = self.plan, getattr(self.settings, f"{side}_tokenizer")
        options = {"tokenizer": tokenizer, "language": self.language(side), "reversible": side == "target"}
        tool = f"({self.language(side)}, {tokenizer.partition(':')[0]})"
        maker = plan.maker_of(text)
        if maker and maker.rule == "split" and plan.shards("tokenize", self.training_text(side)[1]) <= 1:
            # These texts only ever change together, so they can share one start of the tokenizer.
            texts = [f"{maker.folder}/{name}.{side}" for name in SPLITS]
            return f"{plan.add('tokenize_splits', f'corpus {tool}', {'texts': texts}, **options)}/{split}.txt"
        label = f"{split} text {tool}"
        if size is None:
            return f"{plan.add('tokenize_text', label, {'text': text}, **options)}/text.txt"
        parts = plan.add_in_shards("tokenize_text", label, size, text, {}, **options)
        return plan.joined("join", label, parts, "text.txt")

    def prepare(self, side: str, split: str, text: str, size: float | None = None) -> str:
        """Tokenize and truecase. With a `size`, the text may be cut into shards."""
        tokenized = self.tokenize(side, split, text, size)
        if not self.settings.truecase:
            return tokenized
        training_text, language = self.tokenize(side, "train", *self.training_text(side)), self.language(side)
        model = (
            f"{self.plan.add('train_truecaser', side, {'text': training_text}, language=language)}/model.txt"
        )
        if side == "source":
            self.files["source_truecaser"] = model
        folder = self.plan.add(
            "truecase", f"{split} {side}", {"text": tokenized, "model": model}, language=language
        )
        return f"{folder}/text.txt"

    def training_text(self, side: str) -> tuple[str, float]:
        return self.plan.texts["train"][side == "target"], self.plan.sizes["train"] / 2

    def phrase_tables(self) -> dict[str, str]:
        settings = self.settings
        texts: Files = {}
        for side in ("source", "target"):
            texts[side] = self.files[f"train_{side}"] = self.prepare(side, "train", *self.training_text(side))
        if settings.alignment:
            texts["alignment"] = self.input_path(settings.alignment)
        limits = {"max_length": settings.max_sentence_length, "max_ratio": settings.max_length_ratio}
        folder = self.add("clean_aligned" if settings.alignment else "clean", texts, **limits)
        cleaned = {name: f"{folder}/{name}.txt" for name in texts}
        if not settings.alignment:
            cleaned = cleaned | {"alignment": f"{self.add('align', cleaned)}/alignment.txt"}
        self.files["alignment"] = cleaned["alignment"]
        length = {"max_phrase_length": settings.max_phrase_length}
        if settings.binarize_phrase_table or settings.always_binarize:
            return {"phrase_table": f"{self.add('binary_phrases', cleaned, **length)}/phrases.bin"}
        folder = self.add("phrases", cleaned, **length)
        return {
            "phrase_table": f"{folder}/phrase-table.gz",
            "reordering_table": f"{folder}/reordering-table.gz",
        }

    def language_model(self) -> str:
        settings = self.settings
        texts: list[tuple[str, str, float | None]] = [("train", *self.training_text("target"))]
        if settings.devtest_in_lm:
            texts.append(("devtest", self.plan.texts["devtest"][1], None))
        if settings.test_in_lm:
            texts += [("test", reference, None) for reference in self.plan.texts["test"][1:]]
        for path in map(self.input_path, settings.extra_lm_text):
            texts.append(("extra", path, megabytes([path])))
        self.plan.sizes["lm"] = max(self.plan.sizes["lm"], sum(size or 0 for _, _, size in texts))
        self.plan.lm_texts[self.run.name] = [text for _, text, _ in texts]
        inputs: Files = {"texts": [self.prepare("target", *text) for text in texts]}
        if not (settings.quantize_lm or settings.binarize_lm or settings.always_binarize):
            return f"{self.add('lm', inputs, order=settings.lm_order)}/lm.arpa"
        bits = settings.quantization_bits if settings.quantize_lm else None
        return f"{self.add('binary_lm', inputs, order=settings.lm_order, quantize=bits)}/lm.bin"

    def weighted_ini(self, model: dict[str, str]) -> str:
        settings = self.settings
        weights = {"weights": self.input_path(settings.weights)} if settings.weights else {}
        search = {name: getattr(settings, name) for name in ("distortion_limit", "stack_size", "table_limit")}
        ini = f"{self.add('ini', model | weights, **search)}/moses.ini"
        if not self.run.seeds:
            return ini
        source, *references = self.plan.texts["dev"]
        dev = [
            self.prepare("source", "dev", source),
            *(self.prepare("target", "dev", text) for text in references),
        ]
        dev = numbered(self.add("drop_empty", {"texts": dev}), len(dev))
        self.files["dev_source"] = dev[0]
        inputs: Files = {"ini": ini, "model": list(model.values()), "source": dev[0], "references": dev[1:]}
        options = {
            "tuner": settings.tuner,
            "metric": settings.tuning_metric,
            "nbest": settings.mert_nbest,
            "restarts": settings.mert_restarts,
            "max_iterations": settings.mert_iterations,
            "stack_size": settings.tuning_stack_size,
        }
        runs = [self.add("mert", inputs, seed=seed, **options) for seed in self.run.seeds]
        best = runs[0]
        if len(runs) > 1:
            inis, logs = ([f"{run}/{name}" for run in runs] for name in ("moses.ini", "iterations.tsv"))
            best = self.add("best_run", {"inis": inis, "logs": logs})
        self.files["tuning_log"] = f"{best}/iterations.tsv"
        return f"{best}/moses.ini"
