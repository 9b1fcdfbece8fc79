"""Tokenizing and detokenizing whole files, line for line."""

import logging
import multiprocessing
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import closing, contextmanager
from functools import cache, partial
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from mtdisparity.errors import InputError
from mtdisparity.io.encodings import display_name
from mtdisparity.io.lines import iter_lines, normalize
from mtdisparity.io.streams import emit_lines, require_paired
from mtdisparity.processes import end_with_parent
from mtdisparity.text import registry
from mtdisparity.text.escaping import escape, unescape
from mtdisparity.text.scripts import SAMPLE_LINES, warn_if_wrong_script
from mtdisparity.text.spacing import unsegmented_warning
from mtdisparity.text.tokenizers import TIME_LIMIT_SECONDS, Tokenizer, load_detokenizer, target_warning
from mtdisparity.text.truecasing import recase

logger = logging.getLogger(__name__)

BATCH_LINES = 500
COMMAND_BATCH_LINES = 50_000  # An external command starts anew for each batch.
PROGRESS_SECONDS = 10
LINES_NAMED_IN_LOG = 10

# Each line with its tokens, or with None where the tokenizer failed.
Results = Iterator[tuple[str, str | None]]


class TokenizerSettings(NamedTuple):
    """The arguments of `Tokenizer`."""

    name: str
    language: str | None = None
    time_limit: float = TIME_LIMIT_SECONDS
    reversible: bool = False


def tokenize_files(
    inputs: Sequence[Path | None],
    outputs: Sequence[Path | None],
    settings: TokenizerSettings,
    *,
    encoding: str = "utf-8",
    escaped: bool = True,
    threads: int = 1,
) -> None:
    """Tokenize each input into its output, loading the tokenizer once. None is the standard stream."""
    require_paired(inputs, outputs)
    with tokenizing(settings, threads) as tokenize:
        for source, output in zip(inputs, outputs, strict=True):
            tokenized = tokenize(iter_lines(source, encoding), display_name(source))
            emit_lines(output, map(escape, tokenized) if escaped else tokenized)


@contextmanager
def tokenizing(
    settings: TokenizerSettings, threads: int = 1
) -> Iterator[Callable[[Iterator[str], str], Iterator[str]]]:
    """Gives a function from lines, and their file's name for the log, to their unescaped tokens."""
    name, language, time_limit, reversible = settings
    registry.require_tokenizer(name)
    if not 0 < time_limit < 1e6:
        raise InputError(f"the time limit must be a positive number of seconds, not {time_limit}")
    if reversible and (warning := target_warning(name, language)):
        logger.warning("warning: %s", warning)

    def tokenize(lines: Iterator[str], file: str) -> Iterator[str]:
        sample = list(islice(lines, SAMPLE_LINES))
        warn_if_wrong_script(sample, name, language, file)
        tokenized = _with_fallback(split(chain(sample, lines)), name, file)
        sample = list(islice(tokenized, SAMPLE_LINES))
        if warning := unsegmented_warning(sample, f"the tokenizer {name}"):
            logger.warning("warning: %s: %s", file, warning)
        return chain(sample, tokenized)

    with _running(settings, threads) as split:
        yield tokenize


def detokenize_lines(
    lines: Iterable[str], name: str, language: str | None = None, recased: bool = False
) -> Iterator[str]:
    """From escaped tokens to text as it is written."""
    detokenize = load_detokenizer(name, language)
    if warning := target_warning(name, language):
        logger.warning("warning: %s", warning)
    for line in lines:
        yield normalize(detokenize(unescape(recase(line, language) if recased else line)))


def _with_fallback(results: Results, tokenizer: str, name: str) -> Iterator[str]:
    failed, number, reported = [], 0, time.monotonic()
    for number, (line, tokens) in enumerate(results, 1):
        if tokens is None:
            failed.append(number)
        yield line if tokens is None else tokens
        if number % BATCH_LINES == 0 and time.monotonic() - reported > PROGRESS_SECONDS:
            logger.info("%s: %d lines so far", name, number)
            reported = time.monotonic()
    logger.info("%s: %d lines tokenized with %s", name, number, tokenizer)
    if failed:
        logger.warning(
            "warning: %s: lines split on white space because %s failed or ran out of time: %d (line %s%s)",
            name,
            tokenizer,
            len(failed),
            ", ".join(map(str, failed[:LINES_NAMED_IN_LOG])),
            ", ..." if len(failed) > LINES_NAMED_IN_LOG else "",
        )


@contextmanager
def _running(settings: TokenizerSettings, processes: int) -> Iterator[Callable[[Iterator[str]], Results]]:
    size = COMMAND_BATCH_LINES if settings.name.startswith(registry.COMMAND_PREFIX) else BATCH_LINES

    def batches(lines: Iterator[str]) -> Iterator[list[str]]:
        return iter(lambda: list(islice(lines, size)), [])

    def here(tokenizer: Tokenizer, lines: Iterator[str]) -> Results:
        for batch in batches(lines):
            yield from zip(batch, tokenizer(batch), strict=True)

    def in_pool(pool: ProcessPoolExecutor, lines: Iterator[str]) -> Results:
        # Executor.map would read the whole input at once.
        pending: deque[Future[list[tuple[str, str | None]]]] = deque()
        for batch in batches(lines):
            pending.append(pool.submit(_tokenize_in_worker, settings, batch))
            if len(pending) > 2 * processes:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()

    if processes == 1:
        with closing(Tokenizer(*settings)) as tokenizer:
            yield partial(here, tokenizer)
    else:
        with ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), end_with_parent) as pool:
            yield partial(in_pool, pool)


_worker_tokenizer = cache(Tokenizer)


def _tokenize_in_worker(settings: TokenizerSettings, batch: list[str]) -> list[tuple[str, str | None]]:
    return list(zip(batch, _worker_tokenizer(*settings)(batch), strict=True))
