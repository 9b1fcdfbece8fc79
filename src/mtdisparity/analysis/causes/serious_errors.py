"""Serious errors: what the checks find in each output, which a corpus score averages away."""

from collections import Counter
from collections.abc import Iterator

import pandas as pd

from mtdisparity.analysis.causes.base import Cause, Caution
from mtdisparity.analysis.errors import excess_errors, flagged
from mtdisparity.checks.base import Finding
from mtdisparity.checks.registry import CHECKS, LIMIT
from mtdisparity.display.tables import Cell, Table
from mtdisparity.display.views import View
from mtdisparity.display.wording import count, counted, sentence
from mtdisparity.study.model import Study

MANY_ERRORS = 0.01
"""Of the baseline's outputs."""
TABLE = "checks"
_NAMED_CHECKS = 2
_IN_THE_TEXT = [check for check in CHECKS if check not in ("commentary", "leftover")]
"""The errors that remain once the text around a translation is stripped."""


class SeriousErrors(Cause):
    def measure(self) -> pd.DataFrame:
        """A row for each run of each system, and each check that applies."""
        rows = []
        for run, findings in self.study.findings.items():
            for check, found in findings.items():
                lines = sorted({one.row + 1 for one in found})
                rows.append((run, check, len(lines), " ".join(map(str, lines))))
        return pd.DataFrame(rows, columns=["system", "check", "segments", "lines"])

    def cautions(self) -> Iterator[Caution]:
        study, (baseline, *others) = self.study, self.study.order
        found = [caution for system in others if (caution := self._against_baseline(system))]
        yield from sorted(found, key=lambda caution: not caution.undermines)
        errors = _errors(study, baseline)
        if errors and (not others or len(errors) >= MANY_ERRORS * study.size):
            share = f"{count(len(errors))} of {counted(study.size, 'segment')}"
            kinds, example = _kinds_and_example(errors)
            text = f"{study.label(baseline)} has errors in {share} ({kinds}). {example}"
            yield Caution(text, (baseline,), evidence=TABLE)

    def _against_baseline(self, system: str) -> Caution | None:
        """Names what the system's worst run breaks and the baseline does not."""
        study, baseline = self.study, self.study.baseline
        broken, run = max(
            ((_errors(study, run, baseline), run) for run in study.runs(system)), key=lambda one: len(one[0])
        )
        if not broken:
            return None
        excess, mended = excess_errors(study, system, baseline), len(_errors(study, baseline, run))
        is_clear = excess.is_clear(alpha := self.settings.alpha)
        text = f"{study.label(run)} breaks {counted(len(broken), 'segment')} that the baseline does not"
        kinds, example = _kinds_and_example(broken, excess.check if is_clear else "")
        mends = f", and mends {count(mended)}" * bool(mended)
        return Caution(
            f"{text} ({kinds}){mends}. {example}",
            (system,),
            undermines=f"{study.label(system)} makes clearly more serious errors" * is_clear,
            evidence=TABLE,
            is_pressing=is_clear or len(broken) > mended,
            is_spelling=is_clear and not excess_errors(study, system, baseline, _IN_THE_TEXT).is_clear(alpha),
        )

    def tables(self) -> dict[str, Table | None]:
        study, found = self.study, self.found[self.found["segments"] > 0]
        counts = {(row.system, row.check): row.segments for row in found.itertuples()}
        checks = [check for check in CHECKS if check in set(found["check"])]
        rows = [
            [
                study.label(run),
                count(flags.sum()),
                *(self._cell(run, c, counts.get((run, c), 0)) for c in checks),
            ]
            for system in study.order
            for run, flags in zip(study.runs(system), flagged(study, system), strict=True)
        ]
        header = ["System", "Any", *(sentence(check.replace("_", " ")) for check in checks)]
        notes = [f"Segments with an error, of {count(study.size)}; one can have several. {LIMIT}"]
        table = Table("Serious errors", header, rows, notes, important=not study.scores)
        return {TABLE: table if checks or not study.scores else None}

    def _cell(self, run: str, check: str, segments: int) -> Cell:
        baseline, *others = self.study.order
        is_linked = segments and others and run in self.study.systems
        view = View(run, others[0] if run == baseline else baseline, check=check) if is_linked else None
        return Cell(count(segments), view=view)


def _errors(study: Study, run: str, unless_in: str | None = None) -> dict[int, tuple[str, Finding]]:
    """The first error of each segment, with its check, but for those that the other run has there too."""
    errors: dict[int, tuple[str, Finding]] = {}
    other = study.findings[unless_in] if unless_in is not None else {}
    failed = {one.row for check, found in other.items() if CHECKS[check].is_outright for one in found}
    for check, found in study.findings[run].items():
        shared = failed | {one.row for one in other.get(check, ())}
        for one in found:
            if one.row not in shared:
                errors.setdefault(one.row, (check, one))
    return errors


def _kinds_and_example(errors: dict[int, tuple[str, Finding]], first: str = "") -> tuple[str, str]:
    """The commonest kinds, or the kind to name `first`, and a sentence with one error of that kind."""
    kinds = sorted(Counter(check for check, _ in errors.values()).most_common(), key=lambda k: k[0] != first)
    named = [
        f"{count(times)} " * (len(kinds) > 1) + CHECKS[check].meaning
        for check, times in kinds[:_NAMED_CHECKS]
    ]
    example = next(one for check, one in errors.values() if check == kinds[0][0])
    more = ", …" * (len(kinds) > _NAMED_CHECKS)
    return ", ".join(named) + more, f"On line {example.row + 1}, {example.reason}."
