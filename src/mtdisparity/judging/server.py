"""Serving the pages and printing their links."""

import ipaddress
import logging
import socket

import waitress

from mtdisparity.errors import InputError
from mtdisparity.judging.advice import describe_plan, log_progress
from mtdisparity.judging.app import create_app
from mtdisparity.judging.campaign import OpenCampaign
from mtdisparity.judging.database import ORGANIZER
from mtdisparity.judging.planning import save_plan
from mtdisparity.judging.sample import Sample

log = logging.getLogger(__name__)

# A browser holds several connections open, so waitress's default of 100 would stall 50 judges.
CONNECTION_LIMIT = 500
LARGEST_REQUEST_BYTES = 4096


def serve(sample: Sample, host: str, port: int, own_database: bool = False) -> None:
    """Run until interrupted."""
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except (OSError, OverflowError) as error:
        message = f"cannot listen on {host}, port {port}: {error}; choose another --port or --host"
        raise InputError(message) from error
    with listener:
        campaign = OpenCampaign(sample, own_database)
        save_plan(sample)
        bound, port = listener.getsockname()[:2]
        address = ipaddress.ip_address(bound)
        name = socket.gethostname() if address.is_unspecified else f"[{host}]" if ":" in host else host
        for line in describe_plan(sample):
            log.info("%s", line)
        log_progress(sample, campaign.database, campaign.statuses, campaign.dealt)
        print(_links(campaign, f"http://{name}:{port}"), flush=True)
        if address.is_loopback:
            log.info("The links work on this machine only; --host 0.0.0.0 opens them to your network.")
        else:
            log.warning("This is plain HTTP: beyond a trusted network, put an HTTPS proxy in front.")
        log.info("Votes are saved in %s. Ctrl-C stops; the links stay the same next time.", sample.database)
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # A short queue is normal.
        logging.getLogger("waitress").setLevel(logging.WARNING)
        waitress.serve(
            create_app(campaign),
            sockets=[listener],
            connection_limit=CONNECTION_LIMIT,
            max_request_body_size=LARGEST_REQUEST_BYTES,
        )


def _links(campaign: OpenCampaign, root: str) -> str:
    width = max(map(len, campaign.tokens))
    lines = [f"{ORGANIZER:{width}}  {root}/organizer/{campaign.tokens[ORGANIZER]}"]
    for judge in campaign.queues:
        state = campaign.state(judge)
        link = f"{root}/judge/{campaign.tokens[judge]}"
        lines.append(f"{judge:{width}}  {link}  ({state['done']} of {state['total']} done)")
    return "\n".join(lines)
