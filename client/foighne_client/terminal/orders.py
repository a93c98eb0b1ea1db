"""The commands of the terminal game. One table reads them and makes the help."""

import difflib
from typing import Literal, NamedTuple

from foighne.protocol.views import Draw
from foighne.saved_json import quote
from foighne.seeds import tidy_seed
from foighne_client.terminal import troubles
from foighne_client.terminal.language import Language, Phrase
from foighne_client.terminal.troubles import Mistyped
from foighne_client.terminal.typed_moves import TypedMove, fold, read_moves

MAX_LINE = 4000


class Verb(NamedTuple):
    """`words` has a command's spellings; help shows the first. `means` is None to leave it out."""

    words: Phrase
    means: Phrase | None
    takes_more: bool = False


VERBS = {
    "undo": Verb(
        Phrase("undo, u, z", "cealaigh, c"),
        Phrase("take back a move; undo 5 takes back five", "gluaiseacht a chealú; nó cealaigh 5"),
        takes_more=True,
    ),
    "redo": Verb(
        Phrase("redo, r", "athdhéan"), Phrase("make it again", "an ghluaiseacht a dhéanamh arís")
    ),
    "restart": Verb(
        Phrase("restart", "atosaigh"), Phrase("undo everything", "gach gluaiseacht a chealú")
    ),
    "finish": Verb(
        Phrase("finish, f, auto, auto-finish", "críochnaigh, críochnaigh go huathoibríoch"),
        Phrase(
            "auto-finish, once every card is face up and a way is found",
            "críochnú go huathoibríoch, nuair atá gach cárta aghaidh suas",
        ),
    ),
    "hint": Verb(
        Phrase("hint, h", "leid"),
        Phrase("a move that wins; unranks the game", "gluaiseacht bhuacach; gan rangú ansin"),
    ),
    "verdict": Verb(
        Phrase("win?, can i win, can i still win", "bua?, an féidir liom buachan"),
        Phrase(
            "can I still win? If not, back returns to where you could",
            "an féidir liom buachan fós? Mura féidir, tá siar ann",
        ),
    ),
    "back": Verb(Phrase("back", "siar"), None),
    "new": Verb(
        Phrase("new, n, new game", "nua, cluiche nua"),
        Phrase(
            "also new 1, new 3, new winnable, new random, new 3 seed 1234",
            "nó nua 1, nua 3, nua inbhuaite, nua randamach, nua 3 síol 1234",
        ),
        takes_more=True,
    ),
    "seed": Verb(Phrase("seed", "síol"), None, takes_more=True),
    "daily": Verb(
        Phrase("daily", "laethúil"),
        Phrase(
            "today's deal, or daily 3; casual returns to your other game",
            "dáileadh an lae, nó laethúil 3; filleann gnáth ar do chluiche eile",
        ),
        takes_more=True,
    ),
    "casual": Verb(Phrase("casual", "gnáth"), None),
    "resign": Verb(
        Phrase("resign, give up", "géill, éirigh as"),
        Phrase("give this game up", "éirí as an gcluiche seo"),
    ),
    "pause": Verb(
        Phrase("pause, p", "sos"), Phrase("stop the clock and hide the cards", "an clog a stopadh")
    ),
    "show": Verb(Phrase("resume, show, table", "lean, bord"), None),
    "look": Verb(
        Phrase("look, l", "féach"),
        Phrase("the table in words, and the seed or its hash", "an bord i bhfocail, agus an síol"),
    ),
    "stats": Verb(
        Phrase("stats, statistics", "staitisticí"), Phrase("your results", "do chuid torthaí")
    ),
    "name": Verb(
        Phrase("name", "ainm"),
        Phrase("the name that others see; name Ann changes it", "d'ainm; athraíonn ainm Áine é"),
        takes_more=True,
    ),
    "help": Verb(Phrase("help, ?", "cabhair"), None),
    "quit": Verb(
        Phrase("quit, q, exit, bye", "scoir, slán"),
        Phrase("leave; the game is saved", "imeacht; tá an cluiche sábháilte"),
    ),
}

_MOVE_HELP = {
    "Enter, s": Phrase("turn the stock", "an stoc a iompú"),
    "7h": Phrase(
        "that card to its best place (A 2-10 J Q K; c d h s)",
        "an cárta sin chuig an áit is fearr (A 2-10 J Q K; c d h s)",
    ),
    "7h 3, 7h f": Phrase("to column 3; to its foundation", "go colún 3; chuig an mbunsraith"),
    "2 5, w 5": Phrase(
        "from column 2, or the waste, to column 5; or just 2, or w",
        "ó cholún 2, nó ón dramhaíl, go colún 5; nó 2 nó w leis féin",
    ),
}
_RULES_HELP = Phrase(
    "Build each suit from ace to king on its foundation. Columns build down, red on\n"
    "black and black on red. Only a king fills an empty column.",
    "Tóg gach culaith ó ás go rí. Tógtar colúin síos, dearg agus dubh gach re seal.\n"
    "Ní líonann ach rí colún folamh.\n"
    "Cultacha: c triufanna, d muileataí, h croíthe, s spéireataí.",
)
_YES = ("y", "yes", "ok", "t", "ta", "sea", "is ea")
_NO = ("", "n", "no", "nil", "ni hea")
_DRAWS: dict[str, Draw] = {"1": 1, "3": 3}
_KINDS: dict[str, Literal["random", "winnable", "daily"]] = {
    "random": "random",
    "randamach": "random",
    "winnable": "winnable",
    "inbhuaite": "winnable",
    "daily": "daily",
    "laethuil": "daily",
}
_FILLERS = ("draw", "card", "cards", "deal", "tarraing", "charta", "daileadh")


class Order(NamedTuple):
    verb: str
    more: str = ""


class DealChoice(NamedTuple):
    """What `new` was asked for. None leaves the choice as it was."""

    draw: Draw | None = None
    kind: Literal["random", "winnable", "daily"] | None = None
    seed: str | None = None


def _plain(words: str) -> str:
    return fold(words).rstrip("?!.") or fold(words)


_SPELLINGS = {
    _plain(spelling): name
    for name, verb in VERBS.items()
    for language in verb.words
    for spelling in language.split(", ")
}
_LONGEST = max(len(spelling.split()) for spelling in _SPELLINGS)


def read_line(typed: str) -> Order | list[TypedMove]:
    """A command in either language, or moves. Raises Mistyped."""
    if len(typed) <= MAX_LINE:
        words = typed.split()
        for length in range(min(len(words), _LONGEST), 0, -1):
            name = _SPELLINGS.get(_plain(" ".join(words[:length])))
            if name and (length == len(words) or VERBS[name].takes_more):
                return Order(name, " ".join(words[length:]))
        if moves := read_moves(typed):
            return moves
        if guess := difflib.get_close_matches(fold(typed), _SPELLINGS, 1, cutoff=0.7):
            raise Mistyped(troubles.DID_YOU_MEAN, typed=quote(typed.strip()), guess=guess[0])
    raise Mistyped(troubles.NOT_UNDERSTOOD, typed=quote(typed.strip()))


def read_consent(typed: str) -> bool | None:
    """Yes, no, or None for something else."""
    return True if _plain(typed) in _YES else False if _plain(typed) in _NO else None


def read_deal(typed: str) -> DealChoice:
    """What follows `new`. A seed follows the word `seed`, so that a slip is not taken for one."""
    choice = DealChoice()
    words = typed.split()
    for place, word in enumerate(fold(word).rstrip(",") for word in words):
        if _SPELLINGS.get(word) == "seed" and choice.kind is None:
            return choice._replace(seed=tidy_seed(" ".join(words[place + 1 :])))
        if word in _DRAWS and choice.draw is None:
            choice = choice._replace(draw=_DRAWS[word])
        elif word in _KINDS and choice.kind is None:
            choice = choice._replace(kind=_KINDS[word])
        elif word not in _FILLERS:
            raise Mistyped(troubles.BAD_DEAL)
    return choice


def help_rows(language: Language) -> tuple[str, list[tuple[str, str]]]:
    """The rules in brief, and what to type beside what it does."""
    rows = [(typed, means(language)) for typed, means in _MOVE_HELP.items()]
    for verb in VERBS.values():
        if verb.means:
            first, *others = verb.words(language).split(", ")
            short = [word for word in others if len(word) == 1][:1]
            rows.append((", ".join([first, *short]), verb.means(language)))
    return _RULES_HELP(language), rows
