"""The web application. Judges get texts and opaque ids alone: no name, no segment number, no reference."""

import logging
import math
from typing import Any

from flask import Flask, Response, abort, g, render_template, request

from mtdisparity.errors import InputError
from mtdisparity.judging.campaign import OpenCampaign, OutOfDate
from mtdisparity.judging.database import ORGANIZER
from mtdisparity.judging.imports import past_imports
from mtdisparity.judging.overview import overview
from mtdisparity.judging.questions import ANSWERS, Task

log = logging.getLogger(__name__)

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
    "Cache-Control": "no-store",
}
CLOSED_LINK = "The organizer has closed this link. The answers that you gave are saved. Thank you!"


def create_app(campaign: OpenCampaign) -> Flask:
    app = Flask(__name__)
    app.jinja_env.tests["finite"] = math.isfinite

    @app.before_request
    def take_turn() -> None:
        # One request at a time, so that no vote falls between two deals.
        if request.endpoint not in (None, "static"):
            g.has_turn = campaign.lock.acquire()
            campaign.refresh()

    @app.teardown_request
    def end_turn(_: BaseException | None) -> None:
        if g.pop("has_turn", False):
            campaign.lock.release()

    def judge_of(token: str) -> str:
        owner = campaign.owner(token)
        if owner is None or owner == ORGANIZER:
            abort(404)
        return owner if owner in campaign.queues else abort(Response(CLOSED_LINK, 404))

    def task_of(token: str, task_id: str) -> Task:
        return campaign.task(judge_of(token), task_id) or abort(Response(campaign.why_gone(task_id), 404))

    @app.get("/judge/<token>")
    def judge_page(token: str) -> str:
        first_visit = not campaign.database.answers(judge_of(token))
        return render_template("judge.html", first_visit=first_visit, sample=campaign.sample)

    @app.get("/judge/<token>/state")
    def state(token: str) -> dict[str, Any]:
        campaign.attend(judge := judge_of(token))
        return campaign.state(judge)

    @app.put("/judge/<token>/votes/<task_id>")
    def vote(token: str, task_id: str) -> dict[str, Any]:
        task, body = task_of(token, task_id), request.get_json(silent=True)
        if body not in [{"answer": answer} for answer in ANSWERS]:
            abort(400, 'Send {"answer": "a"}, "b" or "tie" as JSON.')
        campaign.vote(task, body["answer"], request.args.get("revision"))
        campaign.attend(task.judge)
        return campaign.state(task.judge)

    @app.delete("/judge/<token>/votes/<task_id>")
    def undo(token: str, task_id: str) -> dict[str, Any]:
        task = task_of(token, task_id)
        campaign.undo(task, request.args.get("revision"))
        return campaign.state(task.judge, shown=task)

    @app.get("/organizer/<token>")
    def organizer_page(token: str) -> str:
        if campaign.owner(token) != ORGANIZER:
            abort(404)
        return render_template(
            "organizer.html",
            sample=campaign.sample,
            overview=overview(campaign),
            imports=past_imports(campaign.database),
            tokens={judge: campaign.tokens[judge] for judge in campaign.queues},
        )

    @app.errorhandler(404)
    def unknown_link(_: Exception) -> tuple[str, int]:
        return "Please open the whole link that the organizer sent you.", 404

    @app.errorhandler(OutOfDate)
    def stale_page(cause: OutOfDate) -> tuple[str, int]:
        return str(cause), 409

    @app.errorhandler(InputError)
    def storage_fault(error: InputError) -> tuple[str, int]:
        log.error("%s", error)
        return "The database is not available. Please tell the organizer.", 503

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response

    return app
