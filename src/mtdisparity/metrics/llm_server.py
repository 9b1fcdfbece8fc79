"""Asking an OpenAI-compatible server, and telling one output's failure from a fault that ends the run."""

import logging
import os
import re
import threading
from collections import Counter
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

from mtdisparity.errors import InputError
from mtdisparity.io.secrets import conceal_address, redacted
from mtdisparity.metrics.llm_reply import RESPONSE_FORMAT, NoAnswer

ADDRESS_VARIABLE, KEY_VARIABLE = "OPENAI_BASE_URL", "OPENAI_API_KEY"
RETRIES = 6
"""The client waits as long as the server asks, or else from 0.5 s, doubling up to 8 s."""
MOST_FAULTS_IN_A_ROW = 20
SHORTEST_KEY = 8
"""A shorter one, such as EMPTY, only fills the place, and may be a word of a reply."""
_ABOUT_THE_TEXT = re.compile(r"context|too long|filter|policy|safety|flagged|moderat", re.IGNORECASE)
_NO_SUCH_MODEL = re.compile(r"(unknown|not a valid|invalid) model|model.*not (found|exist)", re.IGNORECASE)


def address() -> str:
    return os.environ.get(ADDRESS_VARIABLE, "").strip()


def require_server(label: str) -> None:
    """The client would fall back on OpenAI's own server, which the user has not chosen."""
    try:
        parts = urlsplit(address())
        is_named = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_named = False
    if not is_named:
        examples = "http://localhost:8000/v1 or https://api.openai.com/v1"
        raise InputError(
            f"{label} sends your texts to a server; name it in {ADDRESS_VARIABLE}, as {examples}"
        )
    if not re.fullmatch(r"[ -~]*", _key()):
        raise InputError(f"{KEY_VARIABLE} holds a character that no key has; set it again")


def _key() -> str:
    return os.environ.get(KEY_VARIABLE, "").strip()


class Server:
    """One run's connection. Any number of threads may ask at once."""

    def __init__(self, label: str, model: str, settings: Mapping[str, Any], timeout: float) -> None:
        import openai

        for chatty in ("httpx", "httpx2"):  # They would log the whole address.
            logging.getLogger(chatty).setLevel(logging.WARNING)
        self.name = conceal_address(address())
        self.tokens: Counter[str] = Counter()
        self._label, self._model, self._settings = label, model, settings
        self._format: dict[str, Any] = {"response_format": RESPONSE_FORMAT}
        self._lock, self._faults, self._has_answered = threading.Lock(), 0, False
        self._client = openai.OpenAI(
            base_url=address(),
            api_key=_key() or "none",
            max_retries=RETRIES,
            timeout=openai.Timeout(timeout, connect=min(timeout, 10)),
            # A redirect would take the texts to a server that the user has not named.
            http_client=openai.DefaultHttpxClient(follow_redirects=False),
        )

    def close(self) -> None:
        self._client.close()

    def ask(self, instructions: str, question: str) -> str:
        """The reply's text. Raises NoAnswer if this one failed, and InputError if all would."""
        import openai

        messages = [{"role": "system", "content": instructions}, {"role": "user", "content": question}]
        try:
            completion = self._complete(messages)
        except openai.APIStatusError as error:
            raise self._judged(error.status_code, self._complaint(error.body)) from None
        except openai.APITimeoutError:
            raise self._fault("no reply came within `timeout`") from None
        except openai.APIConnectionError:
            if self._has_answered:
                raise self._fault("the connection was lost") from None
            raise self._stop("cannot be reached", f"start it, or correct {ADDRESS_VARIABLE}") from None
        except (openai.APIError, ValueError):
            raise self._fault("the reply is not JSON") from None
        return self._content(completion)

    def _complete(self, messages: Any) -> Any:
        import openai

        def send(extra: Mapping[str, Any]) -> Any:
            # The client's typed call costs more CPU time, and servers stray from its types anyway.
            body = {"model": self._model, "messages": messages, **extra, **self._settings}
            return self._client.post("/chat/completions", body=body, cast_to=object)

        response_format = self._format
        try:
            return send(response_format)
        except (openai.BadRequestError, openai.UnprocessableEntityError) as error:
            if not response_format or _ABOUT_THE_TEXT.search(str(error.body)):
                raise
        # Servers refuse `response_format` in many wordings, so we try without. The prompt states it too.
        completion = send({})
        self._format = {}
        return completion

    def _content(self, completion: Any) -> str:
        try:
            choice, usage = completion["choices"][0], completion.get("usage") or {}
            content, refusal = choice["message"].get("content"), choice["message"].get("refusal")
            used = {
                kind: int(usage[kind]) for kind in ("prompt_tokens", "completion_tokens") if usage.get(kind)
            }
        except (AttributeError, LookupError, TypeError, ValueError):
            raise self._fault("the reply is no chat completion") from None
        with self._lock:
            self.tokens.update(used)
            self._faults, self._has_answered = 0, True
        if refusal or choice.get("finish_reason") == "content_filter":
            raise NoAnswer("the model refused")
        if choice.get("finish_reason") == "length":
            raise NoAnswer("the reply was cut short at the limit of tokens")
        if isinstance(content, list):  # Some servers send the reasoning and the text as parts.
            content = "".join(str(part.get("text", "")) for part in content if isinstance(part, dict))
        return _without_key(content, SHORTEST_KEY) if isinstance(content, str) else ""

    def _judged(self, status: int, complaint: str) -> Exception:
        """What an HTTP error means, once the client has used up its retries."""
        answer = f"HTTP {status}: {complaint}"
        if status in (400, 403, 413, 422) and _ABOUT_THE_TEXT.search(complaint):
            return NoAnswer(answer)
        # Some servers answer a bad key with 400. The complaint is not shown, as it may quote part of the key.
        if status in (401, 403) or (status == 400 and re.search("api.?key", complaint, re.IGNORECASE)):
            return self._stop(f"refused the key (HTTP {status})", f"set {KEY_VARIABLE} to one that it takes")
        if status in (402, 429):
            return self._stop(
                f"takes no more requests ({answer})", "check your quota, or lower `concurrency`"
            )
        if status < 500 and "temperature" in complaint:
            return self._stop(f"answered {answer}", "give the metric the option `temperature: null`")
        is_about_model = "model" in complaint.lower() if status < 500 else _NO_SUCH_MODEL.search(complaint)
        is_named = status < 500 and self._model in complaint
        if status < 400 or status in (404, 405) or ((is_about_model or is_named) and not self._has_answered):
            return self._stop(f"answered {answer}", f"check the model {self._model} and {ADDRESS_VARIABLE}")
        return self._fault(answer)

    def _fault(self, cause: str) -> Exception:
        """One output may upset a server. Many in a row mean that the server is at fault."""
        with self._lock:
            self._faults += 1
            if self._faults < MOST_FAULTS_IN_A_ROW:
                return NoAnswer(cause)
        return self._stop(f"failed {MOST_FAULTS_IN_A_ROW} times in a row ({cause})", "mend it, and run again")

    def _stop(self, cause: str, fix: str) -> InputError:
        saved = ". The scores so far are saved" if self._has_answered else ""
        return InputError(f"{self._label}: the server {self.name} {cause}; {fix}{saved}")

    def _complaint(self, body: object) -> str:
        said = body.get("message") or body.get("detail") or body if isinstance(body, dict) else body
        text = _without_key(str(said or "no reason given").replace(address(), self.name), 1)
        return " ".join(redacted(text).split())[:200].rstrip(".")


def _without_key(text: str, shortest: int) -> str:
    key = _key()
    if len(key) >= SHORTEST_KEY:
        return text.replace(key, "***")
    return re.sub(rf"\b{re.escape(key)}\b", "***", text) if len(key) >= shortest else text
