"""The study of an experiment with ready outputs, built in this process and scored by BLEU alone."""

from dataclasses import replace
from pathlib import Path

from mtdisparity.experiment.campaign import locate_campaign
from mtdisparity.io.documents import read_documents
from mtdisparity.io.lines import read_lines
from mtdisparity.judgments.importers import resolve_paths
from mtdisparity.metrics.base import Texts
from mtdisparity.metrics.registry import load_metrics
from mtdisparity.study.campaigns import parse_campaign
from mtdisparity.study.campaigns.building import campaign_study
from mtdisparity.study.collect import load_judgments
from mtdisparity.study.model import Study, System


def study_of(experiment):
    config, bleu = experiment.config, load_metrics(["bleu"])
    if campaign := locate_campaign(experiment):
        about = {key: config[key] for key in ("baseline", "target_language")}
        study = campaign_study(parse_campaign(campaign), bleu, config["segmenters"], about)
    else:
        study = _listed(experiment, config["test"]).scored(bleu)
    entries = [resolve_paths(entry, experiment.input_path) for entry in config["judgments"]]
    return replace(study, judgments=load_judgments(study, entries, config["human"]["repeats"], (), campaign))


def _listed(experiment, test):
    def text(name):
        return read_lines(Path(experiment.input_path(name)))[test["skip_lines"] :]

    outputs = {system.name: text(system.output) for system in experiment.systems}
    segmenter = experiment.config["segmenters"][0]
    texts = Texts(outputs, list(map(text, test["references"])), text(test["source"]), segmenter)
    study = Study(texts, {name: System(name) for name in outputs}, experiment.baseline)
    if "documents" not in test:
        return study
    path = Path(experiment.input_path(test["documents"]))
    return replace(study, documents=read_documents(path, texts.size, test["skip_lines"]))
