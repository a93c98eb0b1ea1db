"""The page's catalogues: one file a language, so that adding a language needs no code or build."""

from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path

from foighne.catalogues import ENGLISH, Catalogue, read_folder

FOLDER = Path(str(files("foighne_client") / "texts"))


def read_catalogues() -> dict[str, Catalogue]:
    """Each language's texts by its tag, with English in place of any that is missing or empty."""
    catalogues = read_folder(FOLDER)
    english = {topic: texts for topic, texts in catalogues[ENGLISH].items() if topic != "terminal"}
    return {
        tag: {topic: english[topic] | catalogue.get(topic, {}) for topic in english}
        | {"language": catalogue["language"]}
        for tag, catalogue in catalogues.items()
    }


def choose_language(wishes: Iterable[str], known: Iterable[str]) -> str:
    """The first wish that a known language meets, as `wantedLanguage` chooses in the page."""
    tags = {tag.lower(): tag for tag in known}
    for wish in wishes:
        wanted = wish.partition(";")[0].strip().lower()
        related = [tag for tag in tags if tag.split("-")[0] == wanted.split("-")[0]]
        if related:
            return tags.get(wanted, tags[related[0]])
    return ENGLISH
