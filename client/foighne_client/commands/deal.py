"""`foighne deal`: the cards of a seed."""

from typing import Annotated

import msgspec
import typer

from foighne import seeds
from foighne.protocol.games import Deal
from foighne_client.commands.options import UNREADABLE, Lang, stop
from foighne_client.terminal import phrases
from foighne_client.terminal.screen import Screen
from foighne_client.terminal.table import draw_deal
from foighne_client.terminal.troubles import explain


def deal(
    seed: Annotated[list[str], typer.Argument(help="A number, some words, or pysol:N.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print it as the server does.")] = False,
    lang: Lang = None,
) -> None:
    """Print every card of a seed's deal."""
    screen = Screen(lang)
    try:
        tidy = seeds.tidy_seed(" ".join(seed))
    except seeds.BadSeed as error:
        stop(screen, explain(error, screen.language), UNREADABLE)
    table = seeds.deal(tidy)
    if as_json:
        print(msgspec.json.encode(Deal.of(tidy, table)).decode())
    else:
        screen.show(screen.words(phrases.DEAL_HEAD, seed=tidy), "", *draw_deal(screen, table))
