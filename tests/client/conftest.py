import pytest
from typer.testing import CliRunner

from foighne_client.cli import app


@pytest.fixture
def foighne(tmp_path, monkeypatch):
    """Runs the command in this process, in English, with a players file of the test's own."""
    monkeypatch.setenv("FOIGHNE_PLAYERS", str(tmp_path / "players.json"))
    monkeypatch.setenv("FOIGHNE_LANG", "en")
    monkeypatch.delenv("FORCE_COLOR", raising=False)

    def run(*arguments, typed=None):
        return CliRunner().invoke(app, list(map(str, arguments)), typed, catch_exceptions=False)

    return run
