"""Every cause by the name of its tidy table, the gravest first."""

from mtdisparity.analysis.causes.affinity import ReferenceAffinity
from mtdisparity.analysis.causes.base import Cause
from mtdisparity.analysis.causes.error_kinds import ErrorKinds
from mtdisparity.analysis.causes.leaks import Leaks
from mtdisparity.analysis.causes.references import ReferenceGains
from mtdisparity.analysis.causes.serious_errors import SeriousErrors

CAUSES: dict[str, type[Cause]] = {
    "overlap": Leaks,
    "reference_gains": ReferenceGains,
    "checks": SeriousErrors,
    "reference_affinity": ReferenceAffinity,
    "error_kinds": ErrorKinds,
}
