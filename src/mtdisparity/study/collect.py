"""Merging every source of judgments into one votes file, checked against the study's texts."""

import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from mtdisparity.errors import InputError
from mtdisparity.human import importers
from mtdisparity.human.aggregate import apply_repeat_rule, orient
from mtdisparity.human.importers import Rating, Source
from mtdisparity.human.judgments import Judgments
from mtdisparity.human.votes import IDENTICAL_OUTPUTS, KIND_LABELS, STAND_INS, Vote, text_hash
from mtdisparity.io.numbering import require_segment, require_system
from mtdisparity.io.tables import read_headless
from mtdisparity.study.model import Study

log = logging.getLogger(__name__)

_NO_OUTPUT = ", or list it in `extra_systems`"


def parse_source(entry: Mapping[str, Any], study: Study) -> Source:
    """An entry of the config's `judgments`, which its schema has checked."""
    options = {"baseline": study.baseline, **entry}
    path, documents = options.pop("path"), options.pop("documents", None)
    paths = [Path(name) for name in ([path] if isinstance(path, str) else path)]
    return Source(paths, documents=Path(documents) if documents else None, **options)


def collect(
    study: Study, sources: Sequence[Source], repeats: str = "last", exclude_judges: Sequence[str] = ()
) -> Judgments:
    """The votes that count, each pair facing one way and each judge under a serial name."""
    result = Judgments(repeats=repeats)
    excluded: Counter[str] = Counter()
    left_out: list[Vote] = []

    def admit(kind: str, judge: str) -> bool:
        if judge in exclude_judges:
            excluded[judge] += 1
            result.counts[kind]["excluded"] += 1
        return judge not in exclude_judges

    for source in sources:
        if source.format == "appraise":
            ratings, rescored = importers.read_ratings(source)
            result.counts[source.judge_kind]["rescored"] += rescored
            _add_ratings(result, [r for r in ratings if admit(source.judge_kind, r.judge)], source, study)
            continue
        for path in source.paths:
            read = list(importers.VOTE_READERS[source.format](path, source))
            if not read:
                log.warning("warning: %s holds no votes", path)
            for line, vote in read:
                if vote.system in source.extra_systems or vote.baseline in source.extra_systems:
                    continue
                if not _is_current(vote, study, path, line):
                    result.counts[vote.judge_kind]["stale"] += vote.judge != IDENTICAL_OUTPUTS
                    left_out.append(vote)
                else:
                    (result.votes if admit(vote.judge_kind, vote.judge) else left_out).append(vote)
    # Identical outputs alone would pass for a tie where every real vote has gone.
    emptied = _asked_about(left_out) - _asked_about(result.votes)
    result.votes = [vote for vote in result.votes if _comparison(vote) not in emptied]
    result.excluded = [excluded[judge] for judge in exclude_judges]
    for judge in sorted(set(exclude_judges) - set(excluded)):
        log.warning("warning: `human.exclude_judges` names %r, who has no votes", judge)
    counted = []
    for kind, counts in result.counts.items():
        of_kind, counts["repeated"] = apply_repeat_rule(
            [v for v in result.votes if v.judge_kind == kind], repeats
        )
        counted += of_kind
        if of_kind or counts["stale"] or counts["excluded"]:
            others = "".join(f", {name}: {n}" for name, n in counts.items() if n)
            log.info("%s votes: %d%s", KIND_LABELS[kind], len(of_kind), others)
    result.votes = _anonymize(orient(counted, study.order))
    return result


def _comparison(vote: Vote) -> tuple[str, ...]:
    return vote.judge_kind, *sorted((vote.system, vote.baseline))


def _asked_about(votes: Sequence[Vote]) -> set[tuple[str, ...]]:
    return {_comparison(vote) for vote in votes if vote.judge != IDENTICAL_OUTPUTS}


def _is_current(vote: Vote, study: Study, path: Path, line: int) -> bool:
    """Whether the vote was cast on the texts as they are now."""
    require_system(vote.system, study.systems, path, line, _NO_OUTPUT)
    require_system(vote.baseline, study.systems, path, line, _NO_OUTPUT)
    if not vote.text_hash:
        require_segment(vote.segment, study.size, path, line)
    elif vote.segment > len(study.source):
        return False
    index = vote.segment - 1
    output, baseline = study.outputs[vote.system][index], study.outputs[vote.baseline][index]
    if vote.text_hash:
        return vote.text_hash == text_hash(study.source[index], output, baseline)
    return vote.judge != IDENTICAL_OUTPUTS or output == baseline


def _add_ratings(result: Judgments, ratings: list[Rating], source: Source, study: Study) -> None:
    documents = _read_documents(source.documents, len(study.source)) if source.documents else None
    for rating in ratings:
        if rating.system not in source.extra_systems:
            require_system(rating.system, study.systems, rating.path, rating.line, _NO_OUTPUT)
        require_segment(rating.segment, study.size, rating.path, rating.line)
        if documents and rating.document not in ("", expected := documents[rating.segment - 1][1]):
            cause = f"segment {rating.segment} is in the document {expected!r}, not {rating.document!r}"
            raise InputError(f"{cause}; check `segment_offset` and `skip_lines`", rating.path, rating.line)
    scores = importers.mean_ratings(ratings)
    result.votes += importers.votes_from_scores(scores, source)
    for segment, systems in scores.items():
        domain = documents[segment - 1][0] if documents else ""
        result.ratings += [(source.judge_kind, name, segment, domain, x) for name, x in systems.items()]


def _read_documents(path: Path, segments: int) -> list[list[str]]:
    rows = read_headless(path)
    if len(rows) < segments or any(len(cells) < 2 for _, cells in rows):
        raise InputError(f"expected a line of domain<TAB>document for each of {segments} segments", path)
    # The lines that `skip_lines` drops from the texts come first.
    return [cells for _, cells in rows[-segments:]]


def _anonymize(votes: Sequence[Vote]) -> list[Vote]:
    """Results get passed around, and a judge's id may be a name or a crowd worker's account."""
    names = {name: name for name in STAND_INS}
    return [
        vote._replace(judge=names.setdefault(vote.judge, f"anonymous-{len(names) - 1}")) for vote in votes
    ]
