"""What the organizer is told, in the terminal and on the page: the plan, the looks, and what is amiss."""

import logging
from collections.abc import Iterator, Sequence

from mtdisparity.io.lines import normalize as clean_name
from mtdisparity.judging.budget import cost, detectable_in, has_votes_to_spare
from mtdisparity.judging.database import Database
from mtdisparity.judging.dealing import Deal
from mtdisparity.judging.questions import voter
from mtdisparity.judging.roster import Roster, read_senders
from mtdisparity.judging.sample import Sample
from mtdisparity.judgments.looks import PairStatus
from mtdisparity.judgments.votes import HUMAN, KIND_LABELS
from mtdisparity.stats.stopping import CONTINUE, LOOKS, UNDECIDED, WINNER, look_sizes
from mtdisparity.study.model import BLOCK
from mtdisparity.study.specification import COMPARED

log = logging.getLogger(__name__)


def setting(sample: Sample, key: str) -> str:
    """How the organizer changes something: by an option of `judge --results`, or else in the config."""
    option, in_config = {
        "judges": ("--judges", "judging.judges"),
        "excluded": ("--excluded", "human.exclude_judges"),
    }[key]
    return option if sample.design.budget else f"`{in_config}`"


def describe_plan(sample: Sample) -> list[str]:
    """What the votes are spent on and what they can show. Nothing for a config's sample of fixed size."""
    design, votes = sample.design, cost(sample)
    if not (design.budget or design.stop_early):
        return []
    documents = len({segment.document for segment in sample.segments} - {""})
    spread = f"{len(sample.segments)} segments" + (f" of {documents} document(s)" if documents else "")
    lines = [f"The plan: up to {votes} votes by {design.judges} judge(s), on {spread}."]
    if votes > (design.budget or votes):
        lines.append(f"That is more than the budget of {design.budget}: a pair under way keeps its segments.")
    if has_votes_to_spare(sample):
        lines.append("That is the whole test set; --votes-per-item would spend more votes on each segment.")
    if lead := detectable_in(sample):
        lines.append(
            f"Four times in five, it finds a lead of {lead:.0f} HUMAN points: "
            f"{lead:.0f} more wins than losses in 100 segments. A smaller lead may well be missed."
        )
    else:
        lines.append(
            f"Even a large lead is likely to be missed: the outputs differ in too few {sample.unit}s."
        )
    if sample.unit == BLOCK:
        prefix = "compare --" if sample.study_name == COMPARED else "test."
        lines.append(
            "No documents are known, so the votes are tested in blocks of consecutive segments. For a "
            f"sharper test, use `{prefix}documents` before anyone votes, or `{prefix}independent` if the "
            "test set's segments were drawn at random."
        )
    if design.stop_early:
        lines.append(f"The votes are looked at {LOOKS} times, and judging stops as soon as it is settled.")
    others = [name for name in sample.versions if name not in (sample.baseline, *sample.systems)]
    if design.budget and others:
        command = sample.plan_command("--systems", *sample.systems, *others)
        lines.append(f"The plan leaves out {', '.join(others)}. To judge every system, run `{command}`.")
    return lines


def describe_pair(status: PairStatus) -> str:
    kind = "" if status.judge_kind == HUMAN else f" ({KIND_LABELS[status.judge_kind]})"
    return f"{status.system} against {status.baseline}{kind}: {_describe_look(status)}"


def _describe_look(status: PairStatus) -> str:
    at_look = f"look {status.look} of {LOOKS}"
    if status.decision == CONTINUE:
        needed = look_sizes(status.planned)[status.look]
        said = f"go on, after {at_look}." if status.look else "go on."
        said += f" The {'next' if status.look else 'first'} look needs {needed} segments;"
        return f"{said} {status.judged} are judged. {status.caveat}".strip()
    figures = f"{KIND_LABELS[status.judge_kind]} is {status.human:+.2f}"
    if status.low is None:
        figures += f", but too few {status.unit}s lean either way for a test"
    else:
        figures += f" [{status.low:+.2f}, {status.high:+.2f}] on {len(status.segments)} segments"
    if status.decision == WINNER:
        winner = status.system if status.wins > status.losses else status.baseline
        return f"the winner is {winner}, at {at_look}. {figures}. {status.caveat}".strip()
    return f"undecided, at {at_look}. A difference is not ruled out: {figures}. {status.caveat}".strip()


def next_steps(statuses: Sequence[PairStatus], sample: Sample) -> Iterator[str]:
    decisions = {status.decision for status in statuses}
    if decisions and CONTINUE not in decisions:
        yield f"Judging is over. Run {sample.rerun} again for the verdict."
    if UNDECIDED in decisions:
        larger = sample.plan_command("--votes", 2 * max(cost(sample), sample.design.budget or 0))
        grow = f"run `{larger}`; a plan that grows now raises the chance of a false alarm"
        yield (
            "If the interval holds no difference that matters to you, choose on other grounds. If it does, "
            f"{'judge a larger test set' if has_votes_to_spare(sample) else grow}."
        )


def exclusion_warnings(sample: Sample, database: Database) -> Iterator[str]:
    """Where leaving a name out does not leave out the votes that were meant."""
    voters = {clean_name(name) for (name,) in database.select("SELECT DISTINCT judge FROM votes")}
    roster, known = Roster(sample, read_senders(database)), voters.union(sample.design.judge_names)
    for name in sample.excluded:
        if name not in known:
            alike = sorted(other for other in known if other.casefold() == name.casefold())
            hint = f" The votes of {alike[0]} count; names must match in letter case." if alike else ""
            yield f"{setting(sample, 'excluded')} names {name}, but no judge here has that name.{hint}"
        elif counted := sorted((roster.person(name) & voters).difference(sample.excluded)):
            yield f"The votes of {', '.join(counted)} still count, though they share a sheet with {name}."


def plan_warnings(sample: Sample, database: Database, dealt: Deal) -> Iterator[str]:
    if not sample.design.stop_early and database.select("SELECT 1 FROM looks", since=3):
        yield "The stopping rule was switched off after a look. The ordinary test does not allow for looks."
    done = [judge for judge, tasks in dealt.queues.items() if tasks and not dealt.waiting[judge]]
    idle = [
        judge for judge, tasks in dealt.waiting.items() if tasks and len(tasks) == len(dealt.queues[judge])
    ]
    if idle and len(done) >= len(idle):
        command = sample.plan_command(*(f"--excluded={voter(judge, sample.judge_kind)}" for judge in idle))
        yield f"No answer has come from {', '.join(idle)}. If none will, `{command}` goes on without them."
    if unplaced := dealt.unplaced:
        yield (
            f"The plan needs another judge: {unplaced} vote(s) are missing on items that every judge who "
            f"counts has had already. Raise {setting(sample, 'judges')}."
        )


def log_progress(sample: Sample, database: Database, statuses: Sequence[PairStatus], dealt: Deal) -> None:
    for status in statuses:
        log.info("%s", describe_pair(status))
    for step in next_steps(statuses, sample):
        log.info("%s", step)
    for warning in (*plan_warnings(sample, database, dealt), *exclusion_warnings(sample, database)):
        log.warning("warning: %s", warning)
