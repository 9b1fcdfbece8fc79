"""Which links can take items, and which names may be one person's."""

from collections import defaultdict
from collections.abc import Iterable

from mtdisparity.io.lines import normalize as clean_name
from mtdisparity.judging.database import Database
from mtdisparity.judging.questions import voter
from mtdisparity.judging.sample import Sample
from mtdisparity.judgments.votes import HUMAN


class People:
    """Which names are one person's. Whoever sends a link's sheet back is taken to have that link."""

    def __init__(self, senders: Iterable[tuple[str, str]]) -> None:
        """`senders` pairs a link's name with a name under which its sheet has been imported."""
        self._names: dict[str, frozenset[str]] = {}
        for link, sender in senders:
            names = self(link) | self(sender)
            self._names |= dict.fromkeys(names, names)

    def __call__(self, name: str) -> frozenset[str]:
        """All the names of the person who has this one."""
        return self._names.get(name) or frozenset([name])


class Roster:
    """A campaign's links, by the names that their votes are kept under."""

    def __init__(self, sample: Sample, senders: Iterable[tuple[str, str]] = (), kind: str = HUMAN) -> None:
        self.person = People(senders)
        self.links = [voter(judge, kind) for judge in sample.design.judge_names]
        self.open_links = [link for link in self.links if self.person(link).isdisjoint(sample.excluded)]
        self.size = len(set(map(self.person, self.open_links)))
        """How many people can still vote."""


def read_senders(database: Database, kind: str = HUMAN) -> list[tuple[str, str]]:
    """A sheet that came in under several names at once was a crowd's, and tells nothing about its link."""
    names: dict[tuple[int, str], set[str]] = defaultdict(set)
    for number, link, sender in database.select(
        "SELECT DISTINCT import_number, sheet_items.judge, answers.judge FROM imported_answers AS answers "
        "JOIN sheet_items ON id = item JOIN votes ON (votes.judge, votes.question) = "
        "(answers.judge, answers.question) WHERE votes.judge_kind = ?",
        kind,
        since=2,
    ):
        names[number, voter(link, kind)].add(clean_name(sender))
    return [(link, senders.pop()) for (_, link), senders in names.items() if len(senders) == 1]
