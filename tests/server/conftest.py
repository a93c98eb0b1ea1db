import logging

import pytest


@pytest.fixture(params=["sqlite", "postgres"])
async def database(request, tmp_path, templates):
    """Every test of the store and the protocol runs on both."""
    if request.param == "sqlite":
        yield str(tmp_path / "foighne.db")
    else:
        yield await templates.empty_postgres()


@pytest.fixture(autouse=True)
def _no_crash_is_logged(caplog):
    yield
    crashes = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR and r.exc_info]
    assert not crashes
