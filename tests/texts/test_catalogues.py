"""The catalogues agree with each other, and with the code that uses them."""

import json
import re
from pathlib import Path
from typing import get_args

import pytest

import foighne_client
from foighne.protocol.games import GameReview
from foighne.protocol.views import Draw, Kind, Status, Unranked

CLIENT = Path(foighne_client.__file__).parent
FORMS = {"en": {"one", "other"}, "ga": {"one", "two", "few", "many", "other"}}
SOURCE = "\n".join(
    path.read_text(encoding="utf-8")
    for path in (CLIENT / "web").rglob("*")
    if path.suffix in (".js", ".html") and "vendor" not in path.parts
)


def read(language):
    """Each text's forms, by "topic.key". A text with no plural has the one form None."""
    topics = json.loads((CLIENT / "texts" / f"{language}.json").read_text(encoding="utf-8"))
    texts = {}
    for topic, entries in topics.items():
        for entry, text in entries.items():
            key, form = re.fullmatch(r"(.*?)(?:_(zero|one|two|few|many|other))?", entry).groups()
            texts.setdefault(f"{topic}.{key}", {})[form] = text
    return texts


ENGLISH = read("en")


def placeholders(forms):
    return {name for text in forms.values() for name in re.findall(r"\{(\w+)\}", text)}


def test_irish_has_every_text_with_the_same_placeholders_and_all_its_plural_forms():
    irish = read("ga")
    assert irish.keys() == ENGLISH.keys()
    for key, forms in ENGLISH.items():
        assert placeholders(irish[key]) == placeholders(forms), key
        assert all([*forms.values(), *irish[key].values()]), key
        expected = ({None}, {None}) if None in forms else (FORMS["en"], FORMS["ga"])
        assert (forms.keys(), irish[key].keys()) == expected, key


def test_every_text_that_the_page_names_exists():
    # The first argument: a key, or a choice between keys.
    keys = re.findall(r'\b(?:t|phrase)\(\s*(?:[^(),`]*\? ("[^"]+") : )?("[^"]+")', SOURCE)
    named = {key.strip('"') for pair in keys for key in pair if key}
    assert len(named) > 100
    assert named - ENGLISH.keys() == set()


def test_every_text_of_the_pages_is_used():
    """A key may be built, as in `game.kind.${kind}`. Then each part must be a word of the code."""
    shared = (CLIENT.parents[1] / "shared").rglob("*.py")
    server = (CLIENT.parents[1] / "server").rglob("*.py")
    python = "\n".join(path.read_text(encoding="utf-8") for path in (*shared, *server))
    words = set(re.findall(r"[A-Za-z0-9]+", SOURCE + python))
    patterns = [
        re.compile("(.+)".join(map(re.escape, re.split(r"\$\{.*?\}", template))))
        for template in set(re.findall(r"`((?:\w+|\$\{\w+\})\.[^`\s]*)`", SOURCE))
        if not re.fullmatch(r"[^a-z]*", re.sub(r"\$\{.*?\}", "", template))
    ]
    # Built from a card's rank, from an English month or day, and from a condition.
    patterns += map(re.compile, [r"table\.\w", r"calendar\..*", r"game\.(?:secret|place)\.(\w+)"])

    def is_used(key):
        if f'"{key}"' in SOURCE or f"__{key}__" in SOURCE:
            return True
        found = filter(None, (pattern.fullmatch(key) for pattern in patterns))
        parts = (re.findall(r"[A-Za-z0-9]+", " ".join(match.groups())) for match in found)
        return any(all(part in words or part.isdigit() for part in each) for each in parts)

    ours = [key for key in ENGLISH if not key.startswith(("terminal.", "language."))]
    assert [key for key in ours if not is_used(key)] == []


def values(literal, *unused):
    return [value for value in get_args(literal) if value not in unused]


@pytest.mark.parametrize(
    ("pattern", "words"),
    [
        ("shell.draw{}", values(Draw)),
        ("game.kind.{}", values(Kind)),
        ("game.unranked.{}", values(Unranked)),
        ("admin.unranked.{}", values(Unranked, "held", "voided")),
        ("replay.end.{}", values(Status, "playing")),
        ("replay.lostBy.{}", values(get_args(GameReview.__annotations__["lost_by"])[0])),
    ],
)
def test_every_word_of_the_servers_has_a_text(pattern, words):
    assert words
    assert {pattern.format(word) for word in words} <= ENGLISH.keys()


MACHINERY = {
    "en": r"\b(seed|hash|solver|ranked time|sha-256)",
    "ga": r"\b((t?s|sh)ío?l\b|(t?s|sh)íolta|hais|réiteoi?r|am rangaithe|sha-256)",
}
# Deal details, in its dialog and beside a replay. The host's page and the command line are not
# players' pages.
MAY_NAME_MACHINERY = (
    "game.details.",
    "game.matches",
    "game.differs",
    "replay.noted",
    "replay.refused.bad_request.other_hash",
    "replay.refused.bad_request.no_hash",
    "admin.",
    "terminal.",
)


@pytest.mark.parametrize("language", MACHINERY)
def test_a_player_meets_the_machinery_only_in_deal_details(language):
    naming = {
        key
        for key, forms in read(language).items()
        for text in forms.values()
        if re.search(MACHINERY[language], re.sub(r"\{\w+\}", "", text), re.IGNORECASE)
    }
    assert {"game.details.seed", "game.details.hash"} <= naming
    assert [key for key in sorted(naming) if not key.startswith(MAY_NAME_MACHINERY)] == []
