"""The hosting guide has every setting and rate, as the code has them."""

import sys

import typer

from foighne_server import cli
from foighne_server.cluster.limits import RateLimit
from tests.hosting.daemons import GUIDE

# Backwards, so that of two rows with one name the first is kept.
ROWS = {
    cells[0]: cells[1:]
    for line in reversed(GUIDE.read_text().splitlines())
    if line.startswith("| ") and (cells := line.strip("| ").split(" | "))
}


def test_every_setting_and_its_default():
    for option in typer.main.get_command(cli.app).commands["serve"].params:
        default, _ = ROWS[f"`FOIGHNE_{option.name.upper()}`"]
        assert not option.default or default == f"`{option.default}`"


def test_every_rate():
    modules = [module for name, module in sys.modules.items() if name.startswith("foighne_server")]
    rules = {
        rule for module in modules for rule in vars(module).values() if type(rule) is RateLimit
    }
    assert rules
    for rule in rules:
        _, burst, every = ROWS[rule.name.capitalize()]
        number, unit = every.split()
        every_ms = int(number) * {"ms": 1, "s": 1000}[unit]
        assert (int(burst), every_ms) == (rule.burst, rule.every_ms)
