"""The page's catalogues: one file a language, so that adding a language needs no code or build."""

import logging
import re
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path

import msgspec

# Texts by topic and key.
Catalogue = dict[str, dict[str, str]]

ENGLISH = "en"
FOLDER = Path(str(files("foighne_client") / "texts"))
# Language, script and region: the part of BCP 47 that every browser's Intl accepts.
_TAG = re.compile(r"[a-z]{2,3}(-[A-Za-z]{4})?(-[A-Za-z]{2}|-\d{3})?")

log = logging.getLogger(__name__)


def read_catalogues() -> dict[str, Catalogue]:
    """Each language's texts by its tag, with English in place of any that is missing or empty.

    A file that cannot be read is logged and left out, so that it does not stop the server.
    """
    english = _read(FOLDER / f"{ENGLISH}.json")
    english.pop("terminal", None)
    catalogues = {}
    for path in sorted(FOLDER.glob("*.json")):
        tag = path.stem.replace("_", "-")
        try:
            texts = _read(path)
            language = {"name": tag, "locale": tag} | texts.get("language", {})
            for given in (tag, language["locale"]):
                if not _TAG.fullmatch(given):
                    raise ValueError(f"{given!r} is not a language tag, such as de or pt-BR")
        except ValueError as error:
            log.warning("The catalogue %s is left out: %s", path, error)
            continue
        merged = {topic: english[topic] | texts.get(topic, {}) for topic in english}
        catalogues[tag] = merged | {"language": language}
    return catalogues


def choose_language(wishes: Iterable[str], known: Iterable[str]) -> str:
    """The first wish that a known language meets, as `wantedLanguage` chooses in the page."""
    tags = {tag.lower(): tag for tag in known}
    for wish in wishes:
        wanted = wish.partition(";")[0].strip().lower()
        related = [tag for tag in tags if tag.split("-")[0] == wanted.split("-")[0]]
        if related:
            return tags.get(wanted, tags[related[0]])
    return ENGLISH


def _read(path: Path) -> Catalogue:
    topics = msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=Catalogue)
    return {
        topic: {key: text for key, text in texts.items() if text} for topic, texts in topics.items()
    }
