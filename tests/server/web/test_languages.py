"""Catalogues as translators leave them, and the choice between them."""

import json
import shutil

import pytest

from foighne_server.web import languages


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(languages, "FOLDER", shutil.copytree(languages.FOLDER, tmp_path / "texts"))
    return languages.FOLDER


def test_an_empty_or_missing_text_is_english_and_a_byte_order_mark_is_read(folder):
    texts = {"shell": {"menu": "Cardápio", "help": ""}}
    (folder / "pt_BR.json").write_text(json.dumps(texts), encoding="utf-8-sig")
    read = languages.read_catalogues()["pt-BR"]
    assert [read["shell"][key] for key in ("menu", "help", "play")] == ["Cardápio", "Help", "Play"]
    assert read["language"] == {"name": "pt-BR", "locale": "pt-BR"}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("de.json", '{"shell": {"menu": "Menü",}}'),
        ("de.json", '{"shell": "Menü"}'),
        ("de.json", '{"language": {"locale": "Deutschland"}}'),
        ("en copy.json", "{}"),
    ],
)
def test_a_faulty_catalogue_is_named_and_left_out(folder, caplog, name, text):
    before = languages.read_catalogues()
    (folder / name).write_text(text, encoding="utf-8")
    assert languages.read_catalogues() == before
    assert name in caplog.text


@pytest.mark.parametrize(
    ("wishes", "chosen"),
    [
        (["", "fr", " GA-ie;q=0.8", "en"], "ga"),
        (["pt-pt"], "pt-PT"),
        (["pt"], "pt-BR"),
        (["*"], "en"),
    ],
)
def test_the_first_wish_that_can_be_met_is(wishes, chosen):
    assert languages.choose_language(wishes, ["en", "ga", "pt-BR", "pt-PT"]) == chosen
