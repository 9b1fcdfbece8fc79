"""A language model as the judge of each output, through any OpenAI-compatible server."""

import json
import logging
import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from mtdisparity.errors import InputError, require_at_most
from mtdisparity.io.checksums import digest
from mtdisparity.io.lines import iter_raw_blocks
from mtdisparity.io.secrets import without_folders
from mtdisparity.metrics.base import Texts
from mtdisparity.metrics.costly import CostlyMetric, Item, Results
from mtdisparity.metrics.counting import signature
from mtdisparity.metrics.llm_reply import FORMAT, INSTRUCTIONS, NoAnswer, question, read_reply
from mtdisparity.metrics.llm_server import Server, address, require_server
from mtdisparity.metrics.segment_cache import Result

logger = logging.getLogger(__name__)

SEGMENTS_BEFORE, SEGMENTS_AFTER = 2, 1
MOST_AT_ONCE = 256
_OUR_FIELDS = ("model", "messages", "stream", "n", "temperature")


@dataclass(frozen=True)
class Llm(CostlyMetric):
    model: str = ""
    prompt: str = ""
    """A file of instructions in place of ours. What describes the input and the reply is added to it."""
    temperature: float | None = 0.0
    """None leaves it to the server, as some reasoning models demand."""
    request: dict[str, Any] = field(default_factory=dict)
    """Further fields of each request, such as `max_tokens`, `seed` or `reasoning_effort`."""
    concurrency: int = 16
    timeout: float = 600.0
    """In seconds, for one request."""

    title = "LLM"
    reads = ("source",)
    also_reads = ("references",)
    worst = 0.0

    def __post_init__(self) -> None:
        if not self.model:
            raise InputError(f"the metric {self.name} needs a model; write it as {self.name}=llm:MODEL")
        if self.concurrency < 1 or not self.timeout > 0:
            raise InputError(f"the metric {self.name} needs a `concurrency` and a `timeout` above 0")
        require_at_most(MOST_AT_ONCE, concurrency=self.concurrency)
        if ours := [name for name in _OUR_FIELDS if name in self.request]:
            raise InputError(f"the metric {self.name} sets `{ours[0]}` itself; remove it from `request`")

    def files(self) -> dict[str, str]:
        return {"prompt": self.prompt} if self.prompt else {}

    def require_installed(self) -> None:
        if not find_spec("openai"):
            fix = 'run `pip install ".[llm]"` in the folder of mtdisparity'
            raise InputError(f"{self.label} needs the package openai; {fix}")
        require_server(self.label)

    def versions(self) -> dict[str, str]:
        """Two servers may give one name to different models. A password in the address has no bearing."""
        return {"server": digest(address().rpartition("@")[2].rstrip("/"))[:12]}

    def dependencies(self) -> dict[str, object]:
        return {**self.versions(), "prompt": self._instructions}

    def signatures(self, texts: Texts) -> dict[str, str]:
        settings = {"temperature": "default"} | self._settings
        parts = {
            "nrefs": texts.reference_count if texts.references else 0,
            "model": without_folders(self.model),
            "prompt": digest(self._instructions)[:12],
            "context": not texts.independent,
            **({"glossary": digest(texts.glossary)[:12]} if texts.glossary else {}),
            **{name: v if isinstance(v, str) else json.dumps(v) for name, v in settings.items()},
        }
        return {self.name: signature(**parts)}

    def context(self, texts: Texts, index: int) -> Mapping[str, Any]:
        def neighbours(start: int, stop: int) -> tuple[str, ...]:
            places = () if texts.independent else range(max(start, 0), min(stop, texts.size))
            return tuple(texts.source[i] for i in places if texts.document(i) == texts.document(index))

        source = texts.source[index].casefold()
        return {
            "source_language": texts.source_language,
            "target_language": texts.target_language,
            "source_before": neighbours(index - SEGMENTS_BEFORE, index),
            "source_after": neighbours(index + 1, index + 1 + SEGMENTS_AFTER),
            "glossary": tuple(tuple(pair) for pair in texts.glossary if pair[0].casefold() in source),
        }

    def measure_items(self, items: Sequence[Item]) -> Results:
        """An empty output needs no judge: it has lost everything, unless the source is empty too."""
        yield from ((item, Result(0.0 if item.source else 100.0)) for item in items if not item.output)
        if not (asked := [item for item in items if item.output]):
            return
        failures: Counter[str] = Counter()
        with closing(Server(self.label, self.model, self._settings, self.timeout)) as server:
            # What costs money is said as a warning, so that callers of the API see it too.
            logger.warning("%s: %d requests to %s at %s", self.label, len(asked), self.model, server.name)
            try:
                for item, answer in self._answers(server, asked):
                    if isinstance(answer, NoAnswer):
                        if not failures:
                            logger.warning("%s: no score on segment %d: %s", self.label, item.segment, answer)
                        failures[str(answer)] += 1
                    yield item, answer if isinstance(answer, Result) else Result(math.nan)
            finally:
                self._report(server.tokens, failures)

    def _answers(self, server: Server, items: Sequence[Item]) -> Iterator[tuple[Item, Result | NoAnswer]]:
        # Unlike an executor's, its threads don't keep an interrupted run waiting for their replies.
        from multiprocessing.pool import ThreadPool

        stops: list[InputError] = []

        def ask(item: Item) -> tuple[Item, Result | NoAnswer] | None:
            if stops:
                return None
            try:
                return item, read_reply(server.ask(self._instructions, question(item)), item)
            except NoAnswer as failure:
                return item, failure
            except InputError as stop:
                stops.append(stop)
                return None

        # The first goes alone, so that a wrong key or model costs one request.
        yield from filter(None, [ask(items[0])])
        with ThreadPool(self.concurrency) as pool:
            yield from filter(None, pool.imap_unordered(ask, items[1:]))
        if stops:
            raise stops[0]

    def _report(self, tokens: Counter[str], failures: Counter[str]) -> None:
        if tokens:
            used = f"{tokens['prompt_tokens']:,} prompt tokens and {tokens['completion_tokens']:,} completion"
            logger.warning("%s: used %s tokens, %s in all", self.label, used, f"{tokens.total():,}")
        for cause, count in failures.most_common(3):
            logger.warning("%s: %d of the requests gave no score: %s", self.label, count, cause)

    @property
    def _settings(self) -> dict[str, Any]:
        temperature = {} if self.temperature is None else {"temperature": float(self.temperature)}
        return temperature | dict(sorted(self.request.items()))

    @cached_property
    def _instructions(self) -> str:
        text = "".join(iter_raw_blocks(Path(self.prompt))).strip() if self.prompt else INSTRUCTIONS
        if not text:
            raise InputError("the prompt is empty; write the judge's instructions in it", self.prompt)
        return "\n".join([*text.splitlines(), "", FORMAT])
