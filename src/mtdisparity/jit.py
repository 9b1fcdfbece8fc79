"""Numba compilation with a disk cache that is never stale and is safe to share between processes."""

import fcntl
import functools
import hashlib
import pickle
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, cast

import numba
import numpy as np
from numba.core.compiler_lock import global_compiler_lock
from numba.core.runtime import rtsys
from numba.core.types import unliteral

from mtdisparity.caches import cache_root

PACKAGE_FOLDER = Path(__file__).parent
PACKAGE_IMPORT = re.compile(rb"^from mtdisparity\.([\w.]+) import", re.MULTILINE)

# Casts for kernels. Arithmetic that mixes signed and unsigned numbers may give floats, while an unsigned
# index spares the check for a negative one.
signed: Callable[[Any], int] = cast(Any, np.int64)
unsigned: Callable[[Any], int] = cast(Any, np.uint32)
# Numba's type hints lack some of its options.
_njit: Any = numba.njit
_config: Any = numba.config


def kernel(function: Callable[..., Any]) -> Any:
    """Compile a function that Python calls. It releases the GIL, so threads run it in parallel."""
    return _cached(function)


def bare_kernel(function: Callable[..., Any]) -> Any:
    """A kernel that allocates nothing, and so needs no reference counts, which threads would contend for."""
    return _cached(function, _nrt=False)


def callee(function: Callable[..., Any]) -> Any:
    """Compile a function that only kernels call. It is cached as part of them."""
    return _uncached(function)


def inline(function: Callable[..., Any]) -> Any:
    """A callee that is small or hot enough to be merged into its callers."""
    return _uncached(function, forceinline=True)


def _uncached(function: Callable[..., Any], **options: bool) -> Any:
    dispatcher = _njit(error_model="numpy", no_cpython_wrapper=True, no_cfunc_wrapper=True, **options)(
        function
    )
    if not _config.DISABLE_JIT:
        # Numba would compile the function again for each constant that it is called with, such as a first 0.
        template = dispatcher.get_call_template
        dispatcher.get_call_template = lambda kinds, named: template(tuple(map(unliteral, kinds)), named)
    return dispatcher


def _cached(function: Callable[..., Any], **options: bool) -> Any:
    folder = cache_folder(Path(function.__code__.co_filename))
    users_folder, _config.CACHE_DIR = _config.CACHE_DIR, str(folder)
    try:
        dispatcher = _njit(nogil=True, cache=True, error_model="numpy", no_cfunc_wrapper=True, **options)(
            function
        )
    finally:
        _config.CACHE_DIR = users_folder
    if _config.DISABLE_JIT:
        return dispatcher
    load_or_compile = dispatcher.compile

    def compile_in_turn(signature: Any) -> Any:
        with global_compiler_lock, (folder / f"{function.__name__}.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            try:
                return load_or_compile(signature)
            except (EOFError, pickle.UnpicklingError):  # A full disk or a crash has cut a cache file short.
                for damaged in folder.rglob(f"*.{function.__name__}-*.nb[ic]"):
                    damaged.unlink()
                return load_or_compile(signature)

    dispatcher.compile = compile_in_turn
    _load_without_compiler(dispatcher)
    return dispatcher


def _load_without_compiler(dispatcher: Any) -> None:
    """Numba sets up its whole compiler, SciPy included, before it looks in the cache: a third of a second
    that cached code does not need. This leans on private names, so without them the slow way stays.
    """
    cache = getattr(dispatcher, "_cache", None)
    if cache is None or not hasattr(cache, "_load_overload"):
        return

    def load(signature: Any, target_context: Any) -> Any:
        rtsys.initialize(target_context)
        return cache._load_overload(signature, target_context)

    cache.load_overload = load


@functools.cache
def cache_folder(module: Path) -> Path:
    """A folder named after all the code that the module can call: Numba watches the module's file only."""
    digest = hashlib.sha256(f"{numba.__version__} {_config.BOUNDSCHECK}".encode())
    sources = [module]
    for source in sources:
        text, imported = _read_module(source)
        digest.update(text)
        sources.extend(path for path in imported if path not in sources)
    folder = cache_root() / f"{module.stem}-{digest.hexdigest()[:16]}"
    folder.mkdir(exist_ok=True)
    return folder


@functools.cache
def _read_module(source: Path) -> tuple[bytes, list[Path]]:
    text = source.read_bytes()
    names = dict.fromkeys(name.decode().replace(".", "/") for name in PACKAGE_IMPORT.findall(text))
    return text, [path for name in names if (path := PACKAGE_FOLDER / f"{name}.py").is_file()]
