"""Checks that what a server has sent gives nothing away."""

import json
import re

from foighne import rules

SECRET = "5ec2e75ec2e75ec2e75ec2e75ec2e7ab"


def face_up(table):
    return {*table.waste, *(card for column in table.columns for card in column.up)}


def assert_hidden(sent, seed, shown):
    """Nothing in `sent` holds the seed, or a card outside `shown`."""
    text = json.dumps(sent, default=lambda body: body.decode())
    assert seed not in text
    assert set(re.findall(r"\b[A2-9TJQK][CDHS]\b", text)) <= shown


def dealt_face_up(seed):
    return face_up(rules.deal(seed))
