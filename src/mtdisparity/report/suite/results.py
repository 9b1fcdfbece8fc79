"""Everything that was found in a suite, as its tables, its figure and its page read it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath
from urllib.parse import quote

import pandas as pd

from mtdisparity.analysis.breakdown import SET
from mtdisparity.analysis.causes.base import Caution
from mtdisparity.analysis.suite.analysis import SuiteAnalysis
from mtdisparity.analysis.suite.model import Suite
from mtdisparity.analysis.suite.survey import EVERY_SET
from mtdisparity.analysis.tables import where
from mtdisparity.display.views import View
from mtdisparity.display.wording import count, counted
from mtdisparity.report.contests import Contest
from mtdisparity.report.results import Results
from mtdisparity.report.scoreboard import Ask, Scoreboard
from mtdisparity.report.verdict.naming import some
from mtdisparity.stats.stopping import CONTINUE
from mtdisparity.study.layout import REPORT, SETS


@dataclass(frozen=True)
class SuiteResults(Scoreboard):
    """A suite with its analysis. Its scores and contests are of the average over the sets."""

    analysis: SuiteAnalysis
    folder: str | None = "DIR"
    """What to call the results folder in a command; None while there is none."""

    @property
    def subject(self) -> Suite:
        return self.analysis.suite

    @cached_property
    def sets(self) -> dict[str, Results]:
        return {
            name: Results(one.study, one, folder=self.folder and str(PurePosixPath(self.folder, SETS, name)))
            for name, one in self.analysis.sets.items()
        }

    @cached_property
    def kinds(self) -> list[str]:
        """The kinds of judge that have voted in any set."""
        return list(dict.fromkeys(kind for results in self.sets.values() for kind in results.kinds))

    @cached_property
    def cautions(self) -> list[Caution]:
        of_sets = [
            caution._replace(
                text=self.subject.within(name, caution.text),
                undermines=caution.undermines and f"in {name}, {caution.undermines}",
                evidence=f"{report_of(name)}#table-{caution.evidence}",
            )
            for name, results in self.sets.items()
            for caution in results.cautions
        ]
        grave = [caution for caution in of_sets if caution.undermines]
        return [*grave, *self._survey(), *(caution for caution in of_sets if not caution.undermines)]

    def ask_people(self, system: str) -> Ask:
        """About its weakest set that people have not settled. With none left, there is no command."""
        sets = (self.sets[name] for name in self._weakest_first(system))
        unsettled = next((one for one in sets if one.decision(system) in ("", CONTINUE)), None)
        return unsettled.ask_people(system) if unsettled else Ask([], "")

    def link(self, view: View) -> str:
        name = self._weakest_first(view.system)[0]
        return report_of(name) + view._replace(domain="").address

    def forecast(self, system: str) -> tuple[float, str] | None:
        """The mean of the sets' chances, which is the share of them in which people would agree."""
        rows = where(self.analysis.forecast, system=system, baseline=self.subject.baseline)
        if len(rows) < len(self.sets):
            return None
        reasons = (f"in {row.set}, {row.withheld}" for row in rows.itertuples() if row.withheld)
        return rows["chance"].mean(skipna=False), next(reasons, "")

    def why_not_compared(self, system: str) -> str:
        for name in (system, self.subject.baseline):
            if lacking := self.subject.lacking(name):
                return f"{self.label(name)} lacks {some(lacking, 2, 'set')}, so it has no average"
        return super().why_not_compared(system)

    def in_set(self, name: str, metric: str, system: str, baseline: str) -> Contest | None:
        return self._find(self._set_gains, (name, metric), system, baseline)

    def set_scores(self, metric: str, column: str = "score") -> pd.DataFrame:
        """A row a system and a column a set."""
        table = where(self.analysis.set_scores, metric=metric).pivot(
            index="system", columns="set", values=column
        )
        return table.reindex(index=self.subject.order, columns=list(self.sets))

    @cached_property
    def _set_gains(self) -> dict[tuple, object]:
        return {
            ((r.set, r.metric), r.system, r.baseline): r for r in self.analysis.set_differences.itertuples()
        }

    def _weakest_first(self, system: str) -> list[str]:
        gains = {part.group: part.contest.gain for part in self.parts(self.main, system) if part.by == SET}
        shared = [name for name, study in self.subject.studies.items() if system in study.systems]
        return sorted(shared, key=lambda name: gains.get(name, 0))

    def _survey(self) -> Iterator[Caution]:
        for row in where(self.analysis.survey, set=EVERY_SET, metric=self.main).itertuples():
            if row.significantly_opposed and row.pairs > len(self.sets):
                gains = counted(row.significant, f"significant {self.metrics[self.main]} gain")
                text = (
                    f"Of {gains} between all systems, people lean against {count(row.opposed)}, and "
                    f"significantly oppose {count(row.significantly_opposed)}."
                )
                yield Caution(text, evidence="survey")


def report_of(name: str) -> str:
    """The address of a set's own report, from the suite's."""
    return f"{SETS}/{quote(name)}/{REPORT}"
