"""The study of an experiment with ready outputs, scored by BLEU alone."""

from dataclasses import replace

from mtdisparity.evaluation import load_study


def study_of(experiment):
    return load_study(replace(experiment.specifications()[""], metrics=["bleu"]))
