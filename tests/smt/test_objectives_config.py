from dataclasses import replace

from mtdisparity.experiment.config import load_experiment
from mtdisparity.shipped import shipped_path


def test_the_shipped_experiment_varies_only_the_metric_and_seed_of_the_authors_model():
    authors = next(system for system in load_experiment().trained if system.name == "authors-mert1").settings
    systems = load_experiment([shipped_path("config/objectives.yaml")]).trained
    assert [(system.settings, system.seeds) for system in systems] == [
        (replace(authors, tuning_metric=metric, mert_runs=1, seed=1), (seed,))
        for metric in ("bleu", "ribes", "chrf")
        for seed in (1, 2, 3)
    ]
