"""The files of texts, one a language, as the server and the terminal read them. Not public."""

import logging
import re
from pathlib import Path

import msgspec

log = logging.getLogger(__name__)

# Texts by topic and name.
Catalogue = dict[str, dict[str, str]]

ENGLISH = "en"
# Language, script and region: the part of BCP 47 that every browser's Intl accepts.
_TAG = re.compile(r"[a-z]{2,3}(-[A-Za-z]{4})?(-[A-Za-z]{2}|-\d{3})?")


def read_folder(folder: Path) -> dict[str, Catalogue]:
    """Each language's texts by its tag, without those that are empty.

    A file that cannot be read is logged and left out, so that the other languages still work.
    """
    catalogues = {}
    for path in sorted(folder.glob("*.json")):
        tag = path.stem.replace("_", "-")  # translators' tools write pt-BR as pt_BR
        try:
            catalogues[tag] = _read(path, tag)
        except ValueError as error:
            log.warning("The catalogue %s is left out: %s", path, error)
    return catalogues


def _read(path: Path, tag: str) -> Catalogue:
    topics = msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=Catalogue)
    texts = {
        topic: {name: text for name, text in topics[topic].items() if text} for topic in topics
    }
    texts["language"] = {"name": tag, "locale": tag} | texts.get("language", {})
    for given in (tag, texts["language"]["locale"]):
        if not _TAG.fullmatch(given):
            raise ValueError(f"{given!r} is not a language tag, such as de or pt-BR")
    return texts
