"""Every check by name, and running them all."""

from functools import cached_property

from mtdisparity.checks.base import Check, Finding, Given, Output
from mtdisparity.checks.commentary import Commentary
from mtdisparity.checks.copied import Copied
from mtdisparity.checks.leftover import Leftovers
from mtdisparity.checks.length import Empty, TooLong, TooShort
from mtdisparity.checks.looping import Looping
from mtdisparity.checks.number import Numbers
from mtdisparity.checks.placeholder import Placeholders
from mtdisparity.checks.refusal import Refusal
from mtdisparity.checks.repeated import Repeated
from mtdisparity.checks.term import Terms
from mtdisparity.checks.untranslated import Untranslated
from mtdisparity.checks.wrong_language import WrongLanguage
from mtdisparity.checks.wrong_script import WrongScript

CHECKS: dict[str, type[Check]] = {
    "empty": Empty,
    "too_long": TooLong,
    "too_short": TooShort,
    "repeated": Repeated,
    "looping": Looping,
    "copied": Copied,
    "refusal": Refusal,
    "wrong_script": WrongScript,
    "wrong_language": WrongLanguage,
    "commentary": Commentary,
    "leftover": Leftovers,
    "untranslated": Untranslated,
    "placeholder": Placeholders,
    "number": Numbers,
    "term": Terms,
}
"""In the order in which they run."""
OUTRIGHT = tuple(name for name, check in CHECKS.items() if check.is_outright)
BROKEN = (*OUTRIGHT, "too_long", "too_short")
"""The checks that fault an output as a whole."""
LIMIT = "The checks don't see meaning, such as a lost negation."

Findings = dict[str, list[Finding]]
"""One output's errors, by the name of each check that applies."""


class Checker:
    """Runs every check that applies. The checks learn the test set once, on the first output."""

    def __init__(self, given: Given) -> None:
        self.given = given

    @cached_property
    def _checks(self) -> dict[str, Check]:
        return {name: check for name, kind in CHECKS.items() if (check := kind(self.given)).applies}

    def check(self, output: str) -> Findings:
        """A line that is no translation is not also blamed for the numbers and terms that it lacks."""
        lines = Output(self.given.texts.outputs[output])
        found: Findings = {}
        failed: set[int] = set()
        for name, check in self._checks.items():
            own = found[name] = [one for one in check.find(lines) if one.row not in failed]
            own.sort(key=lambda one: one.row)
            if check.is_outright:
                failed |= {one.row for one in own}
        return found


def run_checks(given: Given) -> dict[str, Findings]:
    """By output."""
    checker = Checker(given)
    return {output: checker.check(output) for output in given.texts.outputs}
