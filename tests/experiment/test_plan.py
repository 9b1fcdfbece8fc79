"""Which jobs a setting or a sweep makes."""

from collections import Counter
from pathlib import Path

import pytest

from mtdisparity.experiment.config import load_experiment
from mtdisparity.experiment.plan import plan_experiment
from mtdisparity.experiment.settings import TITLES
from mtdisparity.shipped import shipped_path

DECODING = {"ini", "mert", "decode"}
TABLES = {"clean", "align", "binary_phrases"} | DECODING
# setting: (another value, the rules that get a new job)
CHANGES = {
    "max_sentence_length": (80, TABLES),
    "max_length_ratio": (3, TABLES),
    "source_tokenizer": ("char", {"tokenize_splits", "drop_empty"} | TABLES),
    "target_tokenizer": ("char", {"tokenize_splits", "drop_empty", "binary_lm"} | TABLES),
    "truecase": (True, {"train_truecaser", "truecase", "drop_empty", "binary_lm"} | TABLES),
    "alignment": ("file", {"clean_aligned", "binary_phrases"} | DECODING),
    "max_phrase_length": (3, {"binary_phrases"} | DECODING),
    "binarize_phrase_table": (True, set()),
    "lm_order": (3, {"binary_lm"} | DECODING),
    "devtest_in_lm": (True, {"binary_lm"} | DECODING),
    "test_in_lm": (True, {"binary_lm"} | DECODING),
    "extra_lm_text": (["file"], {"tokenize_text", "binary_lm"} | DECODING),
    "quantize_lm": (True, {"binary_lm"} | DECODING),
    "binarize_lm": (True, set()),
    "always_binarize": (False, {"phrases", "lm"} | DECODING),
    "distortion_limit": (20, DECODING),
    "stack_size": (10, DECODING),
    "table_limit": (10, DECODING),
    "weights": ("config/weights/mert2.ini", {"ini", "decode"}),
    "tuner": ("mira", {"mert", "decode"}),
    "tuning_metric": ("chrf", {"mert", "decode"}),
    **dict.fromkeys(("mert_runs", "seed", "mert_nbest", "mert_restarts"), (7, {"mert", "decode"})),
    **dict.fromkeys(("mert_iterations", "tuning_stack_size"), (7, {"mert", "decode"})),
}


@pytest.fixture(autouse=True)
def in_folder_with_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("file").touch()


def jobs_with(**settings):
    systems = [{"name": "baseline", "model": "organizers"}, {"name": "b", "model": "organizers", **settings}]
    jobs = plan_experiment(load_experiment([], {"systems": systems})).jobs
    # These two follow from every new translation and from the LM's texts.
    return {key: job for key, job in jobs.items() if job.rule not in ("detokenize", "overlap")}


@pytest.mark.parametrize("setting", sorted(TITLES.keys() - {"quantization_bits"}))
def test_a_setting_makes_new_jobs_of_just_the_steps_that_depend_on_it(setting):
    value, rules = CHANGES[setting]
    before, after = jobs_with(), jobs_with(**{setting: value})
    assert {job.rule for key, job in after.items() if key not in before} == rules


@pytest.mark.parametrize(("setting", "text"), [("binarize_phrase_table", "lm"), ("binarize_lm", "phrases")])
def test_what_is_not_binarized_is_text(setting, text):
    new = jobs_with(always_binarize=False, **{setting: True})
    assert {new[key].rule for key in new.keys() - jobs_with().keys()} == {text} | DECODING


def test_quantization_bits_matter_only_to_a_quantized_lm():
    assert jobs_with(quantization_bits=4) == jobs_with()
    assert jobs_with(quantization_bits=4, quantize_lm=True).keys() != jobs_with(quantize_lm=True).keys()


def test_a_large_corpus_is_cut_into_shards_unasked():
    with Path("large").open("wb") as file:
        file.truncate(50_000_000)
    Path("mine.yaml").write_text(
        "extends: config/config.yaml\nsystems: [{name: a, model: organizers}]\n"
        "corpus: {train: [large, large], dev: [file, file], test: [file, file]}"
    )
    rules = Counter(job.rule for job in plan_experiment(load_experiment([Path("mine.yaml")])).jobs.values())
    assert (rules["shard_into_3"], rules["join"], rules["tokenize_text"], rules["decode"]) == (2, 2, 8, 1)


def test_the_ablation_changes_each_setting_alone_and_shares_all_it_can():
    ablation = load_experiment([shipped_path("config/ablation.yaml")])
    start, *alone, together = (vars(system.settings) for system in ablation.systems)
    changed = [[name for name in start if settings[name] != start[name]] for settings in alone]
    assert changed == [[name] for name in start if together[name] != start[name]]
    assert len(changed) == 8  # The slides' nine rows, but for the LM order.
    jobs = plan_experiment(ablation).jobs
    rules = Counter(job.rule for job in jobs.values())
    # Nine distinct variants, as tables are always binary. Two tune twice, one from the first variant's runs.
    assert (rules["align"], rules["binary_lm"], rules["mert"], rules["decode"]) == (5, 5, 3 * (9 + 2 - 1), 27)
    default = plan_experiment(load_experiment()).jobs
    assert all(key in jobs for key, job in default.items() if job.rule in ("align", "phrases", "lm"))


def test_a_cumulative_sweep_measures_each_change_against_the_one_before():
    sweep = {"from": "organizers", "seeds": [1], "cumulative": True}
    sweep["vary"] = {"lm_order": [3], "distortion_limit": [6]}
    experiment = load_experiment([], {"sweep": sweep})
    assert [(one.name, one.change.compared_with) for one in experiment.systems if one.change] == [
        ("start", ""),
        ("lm_order-3", "start"),
        ("distortion_limit-6", "lm_order-3"),
    ]
    assert experiment.systems[-1].settings.lm_order == 3


def test_a_job_names_the_systems_that_need_it():
    plan = plan_experiment(load_experiment())
    served = {
        rule: [plan.served_by(job) for job in plan.jobs.values() if job.rule == rule] for rule in TABLES
    }
    assert served["align"] == [
        "baseline, replica and replica-published",
        "authors-mert1, authors-mert2 and authors-published",
    ]
    assert served["mert"] == ["baseline", "replica", "authors-mert1", "authors-mert2"]


def test_tokenizers_follow_the_languages_and_only_the_target_is_reversible():
    Path("mine.yaml").write_text(
        "extends: config/config.yaml\nsource_language: ja\ntarget_language: ko\n"
        "models: {plain: {}}\nsystems: [{name: a, model: plain}]"
    )
    jobs = plan_experiment(load_experiment([Path("mine.yaml")])).jobs.values()
    tokenizing = [
        (job.options["tokenizer"], job.options["reversible"])
        for job in jobs
        if job.rule.startswith("tokenize")
    ]
    assert tokenizing == [("ipadic", False), ("mecab-ko", True)]
