"""KoNLPy's taggers, each in a process of its own.

They throw on some lines and never finish others, and Java code cannot be interrupted. So the JVM starts
inside a spawned worker, which an alarm ends if one line takes too long, and which is then replaced.
"""

import contextlib
import os
import re
import signal
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from mtdisparity.errors import InputError
from mtdisparity.io.lines import normalize
from mtdisparity.text.registry import find_jvm

READY = b"ready\n"
# One tagger thread and a short life: the simplest collector and compiler are the quickest and smallest.
JVM_OPTIONS = ("-Dfile.encoding=UTF8", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1")
# What survives one collection is the dictionary, which need not be copied again and again.
HEAP_OPTIONS = ("-Xms600m", "-Xmx1g", "-Xmn200m", "-XX:MaxTenuringThreshold=0")
# The taggers cut these characters, emoji among them, into halves. Joiners and selectors stay with them.
BEYOND_16_BITS = re.compile("([\U00010000-\U0010ffff][\U00010000-\U0010ffff\u200d\ufe0f]*)")


class GuardedTagger:
    """Call it with a line to get its morphemes, or None if the tagger failed or ran out of time."""

    def __init__(self, name: str, time_limit: float) -> None:
        self._name, self._time_limit = name, time_limit
        self._worker: subprocess.Popen[bytes] | None = None

    def __call__(self, line: str) -> str | None:
        if not line:
            return ""
        worker = self._worker or self._start()
        assert worker.stdin and worker.stdout
        with contextlib.suppress(BrokenPipeError):
            worker.stdin.write(f"{line}\n".encode())
            worker.stdin.flush()
        answer = worker.stdout.readline()
        if answer.endswith(b"\n"):
            return normalize(answer.decode()) or None
        if (status := self.close()) != -signal.SIGALRM:
            raise InputError(f"Java ended with status {status} under {self._name}; it needs 1.5 GB of memory")
        return None

    def close(self) -> int:
        worker, self._worker = self._worker, None
        if worker is None:
            return 0
        worker.communicate()
        return worker.returncode

    def _start(self) -> subprocess.Popen[bytes]:
        command = [sys.executable, "-P", "-m", __name__, self._name, str(self._time_limit)]
        worker = self._worker = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert worker.stdout
        if (answer := worker.stdout.readline()) != READY:
            self.close()
            cause = answer.decode(errors="replace").strip() or "Java ended"
            raise InputError(
                f"{self._name} did not start ({cause}); check that JAVA_HOME is Java 11 or newer"
            )
        return worker


def _load(name: str) -> Callable[[str], list[str]]:
    import jpype
    import konlpy

    java = Path(konlpy.__file__).parent / "java"
    classpath = [str(path) for path in (java, java / "bin", *sorted(java.glob("*.jar")))]
    jpype.startJVM(
        *JVM_OPTIONS, *HEAP_OPTIONS, jvmpath=str(find_jvm()), classpath=classpath, convertStrings=True
    )
    morphs = getattr(konlpy.tag, name.capitalize())().morphs
    morphs("준비가 끝났습니다.")  # Dictionaries load on first use, which must not count against a line.
    return morphs


def _analyze(morphs: Callable[[str], list[str]], line: str) -> str:
    tokens = []
    for index, part in enumerate(BEYOND_16_BITS.split(line)):
        if index % 2:
            tokens.append(part)
        elif part.strip():
            tokens += morphs(part.strip()) or part.split()
    return normalize(" ".join(tokens))


def _serve(name: str, time_limit: float) -> None:
    # Java libraries print to the standard streams, so the answers get a private one.
    answers = os.fdopen(os.dup(1), "wb")
    silence = os.open(os.devnull, os.O_WRONLY)
    os.dup2(silence, 1)
    os.dup2(silence, 2)
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    try:
        morphs = _load(name)
    except Exception as error:
        answers.write(f"{normalize(str(error))}\n".encode(errors="replace"))
        answers.flush()
        return
    answers.write(READY)
    answers.flush()
    for request in sys.stdin.buffer:
        signal.setitimer(signal.ITIMER_REAL, time_limit)
        try:
            answer = _analyze(morphs, request.decode()).encode()
        except Exception:
            answer = b""
        signal.setitimer(signal.ITIMER_REAL, 0)
        answers.write(answer + b"\n")
        answers.flush()


if __name__ == "__main__":
    _serve(sys.argv[1], float(sys.argv[2]))
    os._exit(0)  # Hannanum's threads would keep the JVM alive.
