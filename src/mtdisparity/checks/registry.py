"""Every check by name, and running them all."""

import threading

from mtdisparity.checks.base import Check, Finding, Given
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
from mtdisparity.processes import map_in_processes, usable_processes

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
_LINES_WORTH_A_FORK = 4000

Findings = dict[str, list[Finding]]
"""One output's errors, by the name of each check that applies."""


def run_checks(given: Given) -> dict[str, Findings]:
    """By output. A line that is no translation is not also blamed for the numbers and terms that it lacks."""
    checks = {name: check for name, kind in CHECKS.items() if (check := kind(given)).applies}

    def check_output(output: str) -> Findings:
        found: Findings = {}
        failed: set[int] = set()
        for name, check in checks.items():
            own = found[name] = [
                one for one in check.find(given.texts.outputs[output]) if one.row not in failed
            ]
            own.sort(key=lambda one: one.row)
            if check.is_outright:
                failed |= {one.row for one in own}
        return found

    first, *others = given.texts.outputs
    is_large = len(others[1:]) * given.texts.size >= _LINES_WORTH_A_FORK
    # A fork beside a caller's threads could inherit a held lock.
    processes = usable_processes() if is_large and threading.active_count() == 1 else 1
    # The checks learn the test set on the first output, and the workers inherit that.
    found = [check_output(first), *map_in_processes(check_output, others, processes)]
    return dict(zip(given.texts.outputs, found, strict=True))
