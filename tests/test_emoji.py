import pytest

from foighne_client.terminal.language import printable
from foighne_server.play.players import tidy_name


def tags(text):
    return "".join(chr(0xE0000 + ord(char)) for char in text)


FLAGS = ["🏴" + tags(region + "\x7f") for region in ("gbwls", "gbsct", "gbeng")]
# A national flag, a keycap, a skin tone, a joined sequence, and one newer than Python 3.11.
OTHERS = ["🇮🇪", "#\ufe0f\u20e3", "👍🏽", "🏳\ufe0f\u200d🌈", "\U0001fae9"]


@pytest.mark.parametrize("emoji", FLAGS + OTHERS)
def test_an_emoji_is_kept_in_a_name_and_in_the_terminal(emoji):
    for name in (emoji, f"Siân {emoji}{emoji}"):
        assert tidy_name(name) == printable(name) == name


def test_tags_outside_a_flag_cannot_hide_text():
    assert tidy_name("Siân" + tags("gbwls\x7f")) == "Siân"
    assert tidy_name("🏴" + tags("a long hidden message\x7f")) == "🏴"
    assert printable("a" + tags("b")) == r"a\U000e0062"
