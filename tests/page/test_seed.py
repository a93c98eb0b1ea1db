"""The page's seeds, tidied under Node, against the server's."""

import json
import random
import subprocess
from pathlib import Path

import foighne_client
from foighne.protocol.errors import Refusal
from foighne_server.play.games.parse import read_seed

MODULE = Path(foighne_client.__file__).parent / "web" / "games" / "seed.js"
TIDY = """
import { json } from "node:stream/consumers";
const { tidySeed } = await import(process.argv[1]);
const tidied = (await json(process.stdin)).map((text) => {
  try {
    return tidySeed(text);
  } catch ({ code, reason }) {
    return [code, reason];
  }
});
console.log(JSON.stringify(tidied));
"""


def tidied_in_the_page(texts):
    command = ["node", "--input-type=module", "--eval", TIDY, MODULE.as_uri()]
    return json.loads(subprocess.check_output(command, input=json.dumps(texts).encode()))


def tidied(text):
    try:
        return read_seed(text)
    except Refusal as refusal:
        return [refusal.code, refusal.reason]


def test_the_page_tidies_a_seed_as_the_server_does_or_leaves_it_to_the_server():
    chooser = random.Random(0)
    pieces = [
        *"0019 ,.#'`’-aZ/_\t\n\r",
        "000",
        "234",
        " 567",
        ",890",
        "1" * 19,
        "x" * 31,
        " " * 130,
    ]
    plain = ["".join(chooser.choices(pieces, k=chooser.randint(0, 6))) for _ in range(5000)]
    plain += [f"{chr(code)}a{chr(code)}1" for code in range(32, 127)]
    others = ["Oíche", "１２", "1\N{NO-BREAK SPACE}234", "a\x1cb", "pysol:1", " #PySol:x"]
    assert tidied_in_the_page(plain) == [tidied(text) for text in plain]
    assert tidied_in_the_page(others) == [["needs_server", "seed"]] * len(others)
