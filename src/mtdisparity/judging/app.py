"""The web application. Judges get texts and opaque ids alone: no name, no segment number, no reference."""

import logging
import math
import secrets
from typing import Any

from flask import Flask, Response, abort, render_template, request

from mtdisparity.errors import InputError
from mtdisparity.judging.database import ORGANIZER, Database
from mtdisparity.judging.overview import overview
from mtdisparity.judging.questions import ANSWERS, Task, comparisons, queues
from mtdisparity.judging.sample import Sample
from mtdisparity.text.differences import mark_differences

log = logging.getLogger(__name__)

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
    "Cache-Control": "no-store",
}


class Campaign:
    """A sample that is open for votes."""

    def __init__(self, sample: Sample) -> None:
        self.sample = sample
        self.queues = queues(sample)
        self.keys = list(comparisons(sample))
        self.database = Database(sample.database, create=True)
        self.database.register(self.keys, (task for tasks in self.queues.values() for task in tasks))
        self.tokens = self.database.tokens([ORGANIZER, *self.queues])
        self._tasks = {judge: {task.id: task for task in tasks} for judge, tasks in self.queues.items()}

    def owner(self, token: str) -> str | None:
        given = token.encode()
        matches = (
            name for name, secret in self.tokens.items() if secrets.compare_digest(secret.encode(), given)
        )
        return next(matches, None)

    def task(self, judge: str, task_id: str) -> Task | None:
        return self._tasks[judge].get(task_id)

    def state(self, judge: str, shown: Task | None = None) -> dict[str, Any]:
        """A judge's progress, the answer that undo would take back, and the item to show."""
        waiting = {task.question.id: task for task in self.queues[judge]}
        done = [waiting.pop(question) for question in self.database.answered(judge) if question in waiting]
        shown = shown or next(iter(waiting.values()), None)
        item = None
        if shown:
            a, b = mark_differences(*shown.sides)
            item = {"id": shown.id, "source": shown.question.source, "a": a, "b": b}
        last = done[-1].id if done else None
        return {"done": len(done), "total": len(self.queues[judge]), "last": last, "item": item}


def create_app(campaign: Campaign) -> Flask:
    app = Flask(__name__)
    app.jinja_env.tests["finite"] = math.isfinite
    sample, database = campaign.sample, campaign.database

    def judge_of(token: str) -> str:
        owner = campaign.owner(token)
        return abort(404) if owner is None or owner == ORGANIZER else owner

    def task_of(token: str, task_id: str) -> Task:
        return campaign.task(judge_of(token), task_id) or abort(404)

    @app.get("/judge/<token>")
    def judge_page(token: str) -> str:
        return render_template(
            "judge.html",
            first_visit=not database.answered(judge_of(token)),
            instructions=sample.design.instructions,
            source_language=sample.source_language,
            target_language=sample.target_language,
        )

    @app.get("/judge/<token>/state")
    def state(token: str) -> dict[str, Any]:
        return campaign.state(judge_of(token))

    @app.put("/judge/<token>/votes/<task_id>")
    def vote(token: str, task_id: str) -> dict[str, Any]:
        task, body = task_of(token, task_id), request.get_json(silent=True)
        if body not in [{"answer": answer} for answer in ANSWERS]:
            abort(400, 'Send {"answer": "a"}, "b" or "tie" as JSON.')
        database.cast(task.judge, task.question.id, task.preference(body["answer"]))
        return campaign.state(task.judge)

    @app.delete("/judge/<token>/votes/<task_id>")
    def undo(token: str, task_id: str) -> dict[str, Any]:
        task = task_of(token, task_id)
        database.withdraw(task.judge, task.question.id)
        return campaign.state(task.judge, shown=task)

    @app.get("/organizer/<token>")
    def organizer_page(token: str) -> str:
        if campaign.owner(token) != ORGANIZER:
            abort(404)
        judges, systems = overview(sample, campaign.keys, campaign.queues, database)
        return render_template(
            "organizer.html",
            sample=sample,
            judges=judges,
            systems=systems,
            tokens={judge: campaign.tokens[judge] for judge in campaign.queues},
        )

    @app.errorhandler(404)
    def unknown_link(_: Exception) -> tuple[str, int]:
        return "Please open the whole link that the organizer sent you.", 404

    @app.errorhandler(InputError)
    def storage_fault(error: InputError) -> tuple[str, int]:
        log.error("%s", error)
        return "The database is not available. Please tell the organizer.", 503

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response

    return app
