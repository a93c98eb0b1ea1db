"""Neither language lacks a text, and the page asks for none that does not exist."""

import json
import re
from pathlib import Path

import pytest

import foighne_client

WEB = Path(foighne_client.__file__).parent / "web"
TOPICS = sorted({path.stem for path in WEB.glob("text/*/*.js")})
FORMS = {"en": {"one", "other"}, "ga": {"one", "two", "few", "many", "other"}}
TOKEN = re.compile(r"""//[^\n]*|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[\w]+|[{}:,]""")


def topic(language, name):
    """A topic's file is one object literal of strings, which is read here as JSON."""
    source = (WEB / "text" / language / f"{name}.js").read_text(encoding="utf-8")
    tokens = TOKEN.findall(source.split("export default", 1)[1])
    as_json = [
        token if token[0] in '"{}:,' else json.dumps(token.strip("'"))
        for token in tokens
        if not token.startswith("//")
    ]
    return json.loads("".join(as_json).replace(",}", "}"))


def places(entry):
    forms = entry.values() if isinstance(entry, dict) else [entry]
    return {place for form in forms for place in re.findall(r"\{(\w+)\}", form)}


@pytest.mark.parametrize("name", TOPICS)
def test_both_languages_have_every_text(name):
    english, irish = topic("en", name), topic("ga", name)
    assert english.keys() == irish.keys()
    for key in english:
        assert places(english[key]) == places(irish[key]), key
    for language, texts in (("en", english), ("ga", irish)):
        for key, entry in texts.items():
            assert entry, key
            if isinstance(entry, dict):
                assert entry.keys() == FORMS[language], key
                assert all(entry.values()), key


def test_every_text_that_the_code_names_exists():
    known = {f"{name}.{key}" for name in TOPICS for key in topic("en", name)}
    named = {
        key
        for path in WEB.rglob("*.js")
        if "vendor" not in path.parts
        for key in re.findall(r'\b(?:t|phrase)\(\s*"([^"]+)"', path.read_text(encoding="utf-8"))
    }
    assert named
    assert named - known == set()
