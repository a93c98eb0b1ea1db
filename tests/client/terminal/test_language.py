import asyncio
import json
import re
import shutil
from pathlib import Path

import pytest

import foighne_client
from foighne import rules
from foighne.protocol.errors import Refusal
from foighne.rules.moves import _REASONS
from foighne.saved_json import MESSAGES
from foighne.seeds import BadSeed
from foighne_client.commands.bench import BASELINES
from foighne_client.terminal import language as catalogues
from foighne_client.terminal.errors import explain
from foighne_client.terminal.language import has_text, printable, translate, user_language
from foighne_client.terminal.session import TerminalSession
from foighne_client.terminal.typed_commands import COMMANDS, TypedCommand, read_line

ENGLISH = json.loads((catalogues.FOLDER / "en.json").read_bytes())
SOURCE = "\n".join(
    path.read_text("utf-8")
    for folder in ("terminal", "commands")
    for path in (Path(foighne_client.__file__).parent / folder).glob("*.py")
)


@pytest.fixture
def add_language(tmp_path, monkeypatch):
    """Adds a catalogue to a copy of the folder."""
    folder = shutil.copytree(catalogues.FOLDER, tmp_path / "texts")
    monkeypatch.setattr(catalogues, "FOLDER", folder)

    def forget():
        catalogues._catalogues.cache_clear()
        catalogues.vocabulary.cache_clear()

    def add(tag, topics):
        (folder / f"{tag}.json").write_text(json.dumps(topics))
        forget()

    yield add
    forget()


def test_every_text_that_the_terminal_names_exists():
    keys = set(re.findall(rf'"((?:{"|".join(ENGLISH)})\.[\w.]*\w)"', SOURCE))
    assert len(keys) > 90
    assert {key for key in keys if not (has_text(key) or has_text(f"{key}_other"))} == set()


def test_every_text_of_the_terminal_is_used():
    built = {f"{group}.{name}" for group in ("command", "help") for name in COMMANDS}
    built |= {f"file.{reason}" for reason in MESSAGES} | {f"rule.{reason}" for reason in _REASONS}
    built |= {f"solve.{verdict}" for verdict in ("winnable", "unwinnable", "unknown")}
    built |= {f"variantWord.{name}" for name in rules.VARIANTS}
    built |= {f"badSeed.{reason}" for reason in ("empty", "too_long", "character", "pysol")}
    built |= {f"bench.{name}" for name in ("bot", *BASELINES)}
    for group, names in re.findall(r'"terminal\.(\w+)\.", \((.*?)\)', SOURCE):
        built |= {f"{group}.{name}" for name in re.findall(r"\w+", names)}
    named = set(re.findall(r'"terminal\.([\w.]+)"', SOURCE))
    assert set(ENGLISH["terminal"]) - built - named == set()


def test_translators_see_the_messages_that_the_file_readers_give():
    assert {reason: ENGLISH["terminal"][f"file.{reason}"] for reason in MESSAGES} == MESSAGES


def test_errors_are_translated_by_reason_or_code():
    errors = [rules.IllegalMove(reason) for reason in _REASONS]
    errors += [BadSeed(reason, "?") for reason in ("empty", "too_long", "character", "pysol")]
    errors += [Refusal("unavailable", "?", reason=why) for why in ("no_solver", "no_deal", "later")]
    errors += [Refusal(code, "?") for code in ("unauthorized", "rate_limited", "game_over")]
    in_irish = {explain(error, "ga") for error in errors}
    assert len(in_irish - set(map(str, errors))) == len(errors)
    assert explain(Refusal("later", "From a later server."), "ga") == "From a later server."


@pytest.mark.parametrize("language", catalogues.languages().values())
def test_every_spelling_of_every_command_reaches_its_own_method(language):
    for name in COMMANDS:
        assert callable(getattr(TerminalSession, name))
        for spelling in translate(language, f"terminal.command.{name}").split(","):
            assert read_line(spelling, language) == TypedCommand(name)


def test_plurals_follow_each_language_s_rules(add_language):
    assert [translate("ga", "table.cards", count=count) for count in (1, 7, 11)] == [
        "1 chárta",
        "7 gcárta",
        "11 cárta",
    ]
    add_language("fr", {"table": {"cards_one": "{count} carte", "cards_other": "{count} cartes"}})
    assert translate("fr", "table.cards", count=0) == "0 carte"
    assert translate("fr", "format.moves", count=0) == "0 moves"  # by the English rule


def test_a_file_named_as_translators_tools_name_it_is_found(add_language, monkeypatch):
    add_language(
        "pt_BR", {"table": {"cards_one": "{count} carta", "cards_other": "{count} cartas"}}
    )
    monkeypatch.setenv("LANGUAGE", "pt_BR")
    assert translate(user_language(), "table.cards", count=0) == "0 carta"


def test_a_faulty_catalogue_is_named_and_stops_no_other_language(add_language, caplog):
    add_language("de", {"terminal": ["Menü"]})
    assert read_line("undo", "en") == TypedCommand("undo")
    assert "de" not in catalogues.languages()
    assert "de.json" in caplog.text


async def test_one_file_adds_a_language(app, foighne, add_language, monkeypatch):
    terminal = {
        "welcome": "Zib {name} {typo}!",
        "goodbye": "",
        "command.undo": "zurp, r",  # in English, r is redo
        "undone": "Zurped.",
        "moveWord.home": "nest",
    }
    add_language("qaa-ZZ", {"terminal": terminal, "table": {"A": "Ug", "suit.S": "digs"}})
    options = ("play", "--server", app.url, "--seed", "1", "--name", "Ann", "--lang", "QAA-zz")
    result = await asyncio.to_thread(foighne, *options, typed="ug digs nest\nr\nhelp\n")
    for said in ("Zib Ann {typo}!", "Ug, digs, to its foundation", "Zurped.", "zurp, r", "Goodbye"):
        assert said in result.stdout
    assert read_line("r", "en") == TypedCommand("redo")
    monkeypatch.setenv("LANGUAGE", "qaa_ZZ.UTF-8")
    assert user_language() == "qaa-ZZ"


@pytest.mark.parametrize(
    ("settings", "language"),
    [
        ({"LANG": "ga_IE.UTF-8"}, "ga"),
        ({"LANG": "ga_IE@euro"}, "ga"),
        ({"LANG": "Irish_Ireland.1252"}, "ga"),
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
