"""Emoji that code which checks Unicode categories would otherwise damage."""

import re

# The flags of England, Scotland and Wales: a black flag, a region's code in invisible tag
# characters, and a cancel tag. Anywhere else, tag characters could only hide text.
_TAG_FLAG = re.compile("(\U0001f3f4[\U000e0030-\U000e0039\U000e0061-\U000e007a]{3,7}\U000e007f)")


def split_keeping_flags(text: str) -> list[str]:
    """The text's characters, except that a flag which is spelt in tags stays in one piece."""
    pieces = _TAG_FLAG.split(text)
    return [each for n, piece in enumerate(pieces) for each in ([piece] if n % 2 else piece)]


def is_pictograph(char: str) -> bool:
    """Whether it is in the blocks where emoji are added. Python may not know the newest yet."""
    return "\U0001f000" <= char <= "\U0001faff"
