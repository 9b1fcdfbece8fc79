"""The real server, as a process on loopback."""

import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlsplit

import pytest
from judging_lab import careful_answer, judging_server, texts

from mtdisparity.cli import main
from mtdisparity.judging.database import Database
from mtdisparity.judgments.votes import IDENTICAL_OUTPUTS

EXPECTED_VOTE = {1: 1, 2: 1, 3: -1}


def call(link, method, path, body=None):
    address = urlsplit(link)
    with closing(HTTPConnection(address.netloc, timeout=120)) as connection:
        connection.request(
            method, address.path + path, json.dumps(body), {"Content-Type": "application/json"}
        )
        response = connection.getresponse()
        assert response.status == 200
        return json.load(response)


def answer(link, item):
    choice = careful_answer(*("".join(text for text, _ in item[side]) for side in "ab"))
    return call(link, "PUT", f"/votes/{item['id']}", {"answer": choice})


def acknowledged_segments(link):
    item = call(link, "GET", "/state")["item"]
    while item:
        segment = int(item["source"].split()[1])
        item = answer(link, item)["item"]
        yield segment


def stored(lab):
    votes = [vote for vote in lab.votes() if vote.judge != IDENTICAL_OUTPUTS]
    assert all(vote.vote == EXPECTED_VOTE[vote.segment % 4] for vote in votes)
    return {(vote.judge, vote.segment) for vote in votes}


@pytest.mark.slow
def test_acknowledged_votes_survive_kill_9_in_the_midst_of_writing(lab):
    lab.write(*texts(400))
    sample = lab.draw("--judges", 8)
    acknowledged, printed = set(), []

    def work(judge, link, process, kill_at):
        with suppress(OSError, HTTPException):
            for segment in acknowledged_segments(link):
                acknowledged.add((judge, segment))
                if len(acknowledged) >= kill_at:
                    process.kill()

    for kills in (1, 2, 3):
        with judging_server(8) as (process, links), ThreadPoolExecutor(8) as pool:
            printed.append([urlsplit(link).path for link in links.values()])
            judges = sample.design.judge_names
            for job in [pool.submit(work, judge, links[judge], process, 40 * kills) for judge in judges]:
                job.result()
            assert process.wait() == -9
        survived = stored(lab)
        assert acknowledged <= survived
        assert 40 * kills <= len(survived) <= len(acknowledged) + 8 * kills  # Stored, but not yet answered.
    assert Database(sample.database).select("PRAGMA integrity_check") == [("ok",)]
    assert printed[0] == printed[1] == printed[2]


def test_a_request_repeated_twenty_times_at_once_counts_once(lab):
    sample = lab.draw()
    with judging_server(5) as (_, links), ThreadPoolExecutor(20) as pool:
        link = links["judge-1"]
        assert urlsplit(link).hostname == "127.0.0.1"
        item = call(link, "GET", "/state")["item"]
        replies = list(pool.map(answer, [link] * 20, [item] * 20))
    assert replies == [replies[0]] * 20
    assert replies[0]["done"] == 1
    assert Database(sample.database).select("SELECT count(*) FROM votes") == [(1,)]


@pytest.mark.slow
def test_fifty_judges_at_once_lose_nothing(lab):
    judges = lab.draw("--judges", 50).design.judge_names
    start = threading.Barrier(50)

    def work(link):
        start.wait()
        return list(acknowledged_segments(link))

    with judging_server(50) as (_, links), ThreadPoolExecutor(50) as pool:
        jobs = [pool.submit(work, links[judge]) for judge in judges]
        so_far = stored(lab)  # The workflow may read while they write.
        assert [len(job.result()) for job in jobs] == [15] * 50
    assert so_far <= stored(lab) == {(judge, n) for judge in judges for n in range(1, 21) if n % 4}


def test_a_busy_port_is_one_message(lab, capsys):
    lab.draw()
    with socket.create_server(("127.0.0.1", 0)) as busy:
        assert main(["judge", "--port", str(busy.getsockname()[1])]) == 1
    assert "choose another --port" in capsys.readouterr().err
