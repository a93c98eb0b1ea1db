import gc
from string import Formatter

import pytest

from foighne.rules.moves import _REASONS
from foighne_client import cli  # noqa: F401 (it imports every command, with its phrases)
from foighne_client.terminal import orders, troubles
from foighne_client.terminal.language import Phrase, printable, user_language
from foighne_client.terminal.sitting import Sitting

# Found while tests are collected: after that the collector is frozen, and lists nothing.
PHRASES = [thing for thing in gc.get_objects() if type(thing) is Phrase]


def test_every_phrase_is_translated_with_the_same_blanks():
    def blanks(text):
        return {name for _, name, _, _ in Formatter().parse(text) if name}

    assert len(PHRASES) > 100
    for phrase in PHRASES:
        assert phrase.ga != phrase.en
        assert blanks(phrase.ga) == blanks(phrase.en)
    assert set(_REASONS) <= set(troubles._IRISH_RULES)


def test_every_spelling_of_every_command_reaches_its_own_method():
    for name, verb in orders.VERBS.items():
        assert callable(getattr(Sitting, name))
        for spelling in ", ".join(verb.words).split(", "):
            assert orders.read_line(spelling) == orders.Order(name)


@pytest.mark.parametrize(
    ("settings", "language"),
    [
        ({"LANG": "ga_IE.UTF-8"}, "ga"),
        ({"LANG": "gaa_GH"}, "en"),
        ({"LANG": "ga_IE.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_IE.UTF-8", "LANGUAGE": "fr:ga:en"}, "ga"),
        ({"LANG": "ga_IE.UTF-8", "LANGUAGE": "en"}, "en"),
    ],
)
def test_the_locale_chooses_the_language(monkeypatch, settings, language):
    for name in ("LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.setenv(name, settings.get(name, ""))
    assert user_language() == language


def test_codes_are_spelt_out_and_names_are_left_alone():
    assert printable("a\x1b[2J\x9b\r\n\u202eb") == r"a\x1b[2J\x9b\r\n\u202eb"
    assert printable("Seán 👩\u200d🚀 [b]") == "Seán 👩\u200d🚀 [b]"
