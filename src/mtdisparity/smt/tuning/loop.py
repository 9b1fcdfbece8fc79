"""What all tuners share: decode the dev set, add the n-best lists to a pool, optimize on it, and again."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pkgutil import resolve_name

import numpy as np

from mtdisparity.errors import require_at_most
from mtdisparity.smt import MAX_NBEST
from mtdisparity.smt.decoder.decoder import Decoder
from mtdisparity.smt.formats.ini import Ini
from mtdisparity.smt.formats.weights import UNKNOWN, feature_slices, from_vector
from mtdisparity.smt.tuning.dev_set import DevSentence
from mtdisparity.smt.tuning.log import Iteration, best_iteration
from mtdisparity.smt.tuning.objective import Objective
from mtdisparity.smt.tuning.pool import Candidates, Problem, build_pool
from mtdisparity.smt.tuning.registry import DEFAULT_OBJECTIVE, DEFAULT_TUNER, OBJECTIVES, TUNERS
from mtdisparity.threads import batches, ordered_map, progress

logger = logging.getLogger(__name__)

SENTENCES_PER_JOB = 8

MAX_RESTARTS = 10_000


@dataclass(frozen=True)
class TuningSettings:
    seed: int
    tuner: str = DEFAULT_TUNER
    metric: str = DEFAULT_OBJECTIVE
    nbest: int = 100
    restarts: int = 20
    max_iterations: int = 25

    def __post_init__(self) -> None:
        require_at_most(MAX_NBEST, nbest=self.nbest)
        require_at_most(MAX_RESTARTS, restarts=self.restarts)


def tune(ini: Ini, dev: Sequence[DevSentence], settings: TuningSettings, threads: int = 1) -> list[Iteration]:
    """Tune all weights but the unknown-word penalty's, keeping them at an L1 norm of 1."""
    optimize, objective = resolve_name(TUNERS[settings.tuner]), load_objective(settings.metric)
    decoder, random = Decoder(ini, threads), np.random.default_rng(settings.seed)
    lengths = np.array([sum(map(len, references)) / len(references) for _, references in dev])
    weights, label = _normalized(decoder.weights[:UNKNOWN]), objective.metric.label
    candidates = [Candidates() for _ in dev]
    iterations: list[Iteration] = []
    while True:
        decoder = decoder.with_weights(np.append(weights, decoder.weights[UNKNOWN]))
        dev_scores = _decode(decoder, objective, dev, candidates, settings.nbest, threads)
        size = sum(len(sentence.rows) for sentence in candidates)
        grew = not iterations or size > iterations[-1].candidates
        iterations.append(latest := Iteration(weights.tolist(), dev_scores, size))
        logger.info(
            "iteration %d: dev %s %.2f, %d candidates", len(iterations), label, latest.dev_score, size
        )
        if not grew or len(iterations) == settings.max_iterations:
            break
        pool = build_pool(candidates, len(weights))
        found = optimize(Problem(pool, objective, weights, lengths, random, settings.restarts, threads))
        if np.array_equal(found, weights) or np.array_equal(_normalized(found), weights):
            break
        weights = _normalized(found)
    if best_iteration(iterations).dev_score == 0:
        logger.warning(
            "warning: dev %s is 0 in every iteration, so the weights are not tuned; use a larger dev set, "
            "and check that its references are in the model's target language and tokens",
            label,
        )
    return iterations


def tuned_ini(ini: Ini, iterations: Sequence[Iteration]) -> Ini:
    tuned = [name for name in ini.weights if feature_slices()[name].start < UNKNOWN]
    return replace(ini, weights=ini.weights | from_vector(best_iteration(iterations).weights, tuned))


def load_objective(metric: str) -> Objective:
    return resolve_name(OBJECTIVES[metric])()


def _normalized(weights: np.ndarray) -> np.ndarray:
    return weights / (np.abs(weights).sum() or 1)


def _decode(
    decoder: Decoder,
    objective: Objective,
    dev: Sequence[DevSentence],
    candidates: Sequence[Candidates],
    nbest: int,
    threads: int,
) -> dict[str, float]:
    """Add to each sentence's candidates. Return the best translations' BLEU, then the objective's score."""
    reported = {one.metric.name: one for one in (load_objective("bleu"), objective)}

    def extend(sentence: DevSentence, known: Candidates) -> list[np.ndarray]:
        translations = decoder.translate(sentence.source, nbest)
        counts = {name: one.count(decoder, sentence, translations) for name, one in reported.items()}
        # At -100 a word, a translation that copies more words than the best can't win under any weights.
        features = translations.features
        able = features[:, UNKNOWN] >= features[0, UNKNOWN]
        known.add(features[able, :UNKNOWN], counts[objective.metric.name][able])
        return [rows[0].astype(np.float32) for rows in counts.values()]

    jobs = batches(zip(dev, candidates, strict=True), SENTENCES_PER_JOB)
    results = chain.from_iterable(ordered_map(lambda job: [extend(*pair) for pair in job], jobs, threads))
    best_counts = zip(*progress(results, "decoding", "sentences", len(dev)), strict=True)
    return {
        name: reported[name].score(np.array(rows)) for name, rows in zip(reported, best_counts, strict=True)
    }
