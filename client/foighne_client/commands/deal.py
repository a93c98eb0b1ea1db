"""`foighne deal`: the cards of a seed."""

from typing import Annotated

import msgspec
import typer

from foighne import seeds
from foighne.protocol.games import Deal
from foighne_client.commands.options import UNREADABLE, Lang, fail
from foighne_client.terminal.errors import explain
from foighne_client.terminal.screen import Screen
from foighne_client.terminal.table import draw_deal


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
        fail(screen, explain(error, screen.language), UNREADABLE)
    table = seeds.deal(tidy)
    if as_json:
        print(msgspec.json.encode(Deal.of(tidy, table)).decode())
    else:
        screen.show(screen.text("terminal.deal.heading", seed=tidy), "", *draw_deal(screen, table))
