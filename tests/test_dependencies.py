import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

PROJECT = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text())["project"]
ALLOWED = {
    requirement.name: requirement.specifier
    for requirement in map(
        Requirement, PROJECT["dependencies"] + PROJECT["optional-dependencies"]["cluster"]
    )
}


@pytest.mark.parametrize(
    ("name", "version"),
    [
        ("typer", "0.18.0"),  # cannot make an option from a Literal, so no command starts
    ],
)
def test_a_version_that_is_known_to_fail_is_not_allowed(name, version):
    assert version not in ALLOWED[name]


def test_every_library_has_a_lower_bound():
    unbounded = {name for name, versions in ALLOWED.items() if "0" in versions}
    assert unbounded <= {"tzdata"}  # only data
