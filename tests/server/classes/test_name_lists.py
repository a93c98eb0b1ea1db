"""Lists of names as people paste them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foighne.protocol.errors import Refusal
from foighne_server.play.classes.name_lists import read_names

PEOPLE = [("Aoife", "Ní Bhriain"), ("Seán Óg", "Ó Sé"), ("Zoë", "O’Neill"), ("Tom", "Smith-Lee")]
NAMES = [f"{first} {last}" for first, last in PEOPLE]


def lines(form, between="\n"):
    people = enumerate(PEOPLE, 1)
    return between.join(form.format(n=n, first=first, last=last) for n, (first, last) in people)


@pytest.mark.parametrize(
    "text",
    [
        lines("{first} {last}"),
        "\ufeff" + lines("  {first}\u00a0{last}\u200b \t", "\r\n\r\n") + "\r\n",
        lines("{first} {last}", "\r").replace("á", "a\u0301"),
        lines("{first} {last}", ", ") + ".",
        lines("{first} {last}", ";"),
        lines("{first} {last}", ",\n"),
        lines("{first} {last}", "\t"),
        lines("{first} {last}", ", ").replace(", Tom", " agus Tom"),
        lines("{first} {last}", ", ").replace(", Tom", ", and Tom"),
        lines("{first} {last}", ", ").replace(", Zoë", ",\nZoë"),
        lines("{n}. {first} {last}"),
        lines("{n}.{first} {last}"),
        lines("({n}) {first} {last}"),
        lines("{n} - {first} {last}"),
        lines("{n}) {first} {last}", " "),
        lines("b) {first} {last}"),
        lines("• {first} {last}"),
        lines("\uf0b7\t{first} {last}"),
        lines("o\t{first} {last}"),
        lines("{last}, {first}"),
        lines("{last}, {first}", "; "),
        lines("{n}.\t{last}, {first}"),
        lines('"{last}, {first}",4A'),
        lines("{first}\t{last}"),
        lines("{last}\t{first}"),
        lines("{first},{last}"),
        lines("{last};{first};"),
        lines("| {first} | {last} |"),
        lines("100{n}\t{first}\t{last}\tF\t12 Mar 2015\tRang a Sé\tpupil{n}@example.org"),
        lines("{first} {last}\tpresent"),
        lines("{first} {last} <pupil{n}@example.org>", "; "),
        lines('"{last}, {first}" <pupil{n}@example.org>', "; "),
        '"' + lines("{first} {last}"),
        "Names:\n" + lines("{first} {last}") + "\nTotal: 4",
        "Names: " + lines("{first} {last}", ", "),
        "Gaelscoil na Mara\nRang a Ceathair\n\nAinm an Dalta\n" + lines("{first} {last}"),
        "Ms Daly’s 4th Class, 2026\n" + lines("{first} {last}"),
        "Surname, First name\n" + lines("{last}, {first}"),
        "First Name, Last Name\n" + lines("{first}, {last}"),
        "Autumn term\nUimh.\tSloinne\tAinm\tTuismitheoir\n"
        + lines("{n}\t{last}\t{first}\tMáire Rua"),
        'Parent name\t"Pupil’s\nname"\n' + lines("Máire Rua\t{last}, {first}"),
        "No.\tSurname, Forename\n" + lines("{n}\t{last}, {first}"),
        "About\tSchooling\nName\tClass\n" + lines("{first} {last}\tTwo"),
        "Last\tFirst\n" + lines("{last}\t{first}"),
        lines("{last}, {first}").replace("Zoë", "Zoë;").replace("Tom", "\tTom"),
        "Boys\n" + lines("{first} {last}").replace("\nZoë", "\nCailíní\nZoë"),
    ],
)
def test_every_form_gives_the_same_names(text):
    assert read_names(text).names == NAMES


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("", []),
        ("Aoife, Seán, Ciara", ["Aoife", "Seán", "Ciara"]),
        ("Aoife; Seán", ["Aoife", "Seán"]),
        ("Murphy, Seán", ["Seán Murphy"]),
        ("Aoife Daly\nMurphy, Seán\nCiara", ["Aoife Daly", "Seán Murphy", "Ciara"]),
        ("Christian\nAnn", ["Christian", "Ann"]),
        ("Christian\tDaly\nAnn\tWard", ["Christian Daly", "Ann Ward"]),
        ("Dalta 1\nDalta 2", ["Dalta 1", "Dalta 2"]),
        ("1\tPupil 1\n2\tPupil 2", ["Pupil 1", "Pupil 2"]),
        ("Seán M.\nJ. Daly\nAn\nSeán M.", ["Seán M.", "J. Daly", "An", "Seán M."]),
        ("Ann\tDaly\nTom\tChild\nCher\t", ["Ann Daly", "Tom Child", "Cher"]),
        ("Ann\tDaly\nTom\tLast\nMei\tRang", ["Ann Daly", "Tom Last", "Mei Rang"]),
        ("Tom Daly\tMei Li\nAnn Ward\t", ["Tom Daly", "Mei Li", "Ann Ward"]),
        ("Олена Коваль\n李明\nمحمد علي", ["Олена Коваль", "李明", "محمد علي"]),
        ("Caoilfhionn Nic Giolla Phádraig-Ní Shé", ["Caoilfhionn Nic Giolla Phádraig-Ní Shé"]),
    ],
)
def test_other_lists(text, names):
    assert read_names(text).names == names


def test_a_guessed_layout_is_reported_and_can_be_changed():
    text = "Daly\tAnn\nWard\tTom"
    assert read_names(text).layout == "first_last"
    assert read_names(text, "last_first").names == ["Ann Daly", "Tom Ward"]
    assert read_names(text, "separate").names == ["Daly", "Ann", "Ward", "Tom"]
    assert read_names(text, "first_only").left_out == ["Ann", "Tom"]
    assert read_names(f"Surname\tFirst\n{text}").layout is None
    assert read_names("Ann\nTom", "separate").layout is None


def test_lines_that_are_left_out_are_reported():
    read = read_names("Rang 4\nName\tAge\nAnn\t9\n\t8\nName\tAge\nTom\t9")
    assert read.names == ["Ann", "Tom"]
    assert read.left_out == ["Rang 4", "Name, Age", "8", "Name, Age"]


def test_a_whole_spreadsheet_is_refused_with_advice():
    with pytest.raises(Refusal, match="Paste just the names"):
        read_names("Name" + "\tMark" * 200 + "\nAnn" * 100)


@settings(max_examples=200, derandomize=True, database=None, deadline=None)
@given(
    st.lists(st.sampled_from([*'\t\n,;". 1:@', ", ", "Ann", "Name", "Surname", " and ", "Rang"]))
)
def test_no_short_list_is_refused_and_no_name_is_blank(pieces):
    assert all(name and name == name.strip() for name in read_names("".join(pieces)).names)
