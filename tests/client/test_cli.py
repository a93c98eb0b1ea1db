from importlib.metadata import version

from typer.testing import CliRunner

from foighne_client.cli import app


def test_the_command_gives_its_version():
    told = CliRunner().invoke(app, ["--version"])
    assert (told.exit_code, told.output) == (0, f"foighne {version('foighne')}\n")
