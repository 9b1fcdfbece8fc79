import os
from pathlib import Path
from uuid import uuid4

import pytest
from hypothesis import settings

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # As the command does. The tests run side by side.
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _away_from_the_users_scores(tmp_path_factory):
    """No test may use the user's cache of scores, server or key, even in a fixture that tests share."""
    os.environ["MTDISPARITY_SCORE_CACHE"] = str(tmp_path_factory.mktemp("scores"))
    for name in ("MTDISPARITY_RESCORE", "OPENAI_BASE_URL", "OPENAI_API_KEY"):
        os.environ.pop(name, None)


@pytest.fixture(autouse=True)
def score_cache(_away_from_the_users_scores, monkeypatch):
    """Each test begins with no cached scores."""
    folder = Path(os.environ["MTDISPARITY_SCORE_CACHE"], uuid4().hex)
    monkeypatch.setenv("MTDISPARITY_SCORE_CACHE", str(folder))
    return folder


@pytest.fixture(scope="session")
def shared_data():
    """The folder of reference data beside the checkout; tests that need it skip without it."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the reference data in ../shared/data is absent")
    return folder


def pytest_collection_modifyitems(items):
    """The workflow's files take longest. If they came last, one core would finish them alone."""
    items.sort(key=lambda item: item.path.parent.name != "workflow")
