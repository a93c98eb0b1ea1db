"""What the terminal says when something is wrong.

The shared code and the server explain themselves in English, and give a `reason` or a `code`.
The tables here put those into Irish.
"""

from foighne import rules
from foighne.protocol.errors import Refusal
from foighne.records import IllegalRecord, UnreadableFile
from foighne.seeds import BadSeed
from foighne_client.terminal.language import Language, Phrase, printable

NO_SERVER = Phrase(
    "No Foighne server answers at {server}: {cause}.\n"
    "To start one on this computer, run this in another terminal:\n\n"
    "    foighne-server serve\n\n"
    "To play on another server: foighne play --server URL",
    "Níl freastalaí Foighne ag freagairt ag {server}: {cause}.\n"
    "Le ceann a thosú ar an ríomhaire seo, rith é seo i dteirminéal eile:\n\n"
    "    foighne-server serve\n\n"
    "Le himirt ar fhreastalaí eile: foighne play --server URL",
)
SERVER_AWAY = Phrase(
    "The server does not answer. Every move shown here is saved. Try again in a moment.",
    "Níl an freastalaí ag freagairt. Tá gach gluaiseacht anseo sábháilte. Bain triail eile as.",
)
BAD_ADDRESS = Phrase(
    "{typed} is not a server's address, such as {example}.",
    "Ní seoladh freastalaí é {typed}. Seo sampla: {example}.",
)
ONE_DEAL = Phrase(
    "Choose only one of --seed, --winnable and --daily.",
    "Ná roghnaigh ach ceann amháin de --seed, --winnable agus --daily.",
)
CANNOT_OPEN = Phrase("{path}: cannot be read: {cause}.", "{path}: ní féidir é a léamh: {cause}.")
BAD_PLAYERS = Phrase(
    "{path}: {cause}\nThis file holds your players, so it has been left as it is. "
    "Mend it, move it aside, or name another with --players.",
    "{path}: {cause}\nTá do chuid imreoirí sa chomhad seo, mar sin níor athraíodh é. "
    "Deisigh é, cuir i leataobh é, nó ainmnigh ceann eile le --players.",
)
NOT_REMEMBERED = Phrase(
    "Your player could not be saved in {path} ({cause}), so next time you will be a new one.",
    "Níor sábháladh d'imreoir in {path} ({cause}). Imreoir nua a bheidh ionat an chéad uair eile.",
)
FORGOTTEN = Phrase(
    "This server no longer knows your old player, so you are a new one.",
    "Níl do sheanimreoir ar eolas ag an bhfreastalaí seo a thuilleadh. Is imreoir nua thú.",
)
NOT_UNDERSTOOD = Phrase(
    "{typed} is not a move or a command. Type help to see them.",
    "Ní gluaiseacht ná ordú é {typed}. Clóscríobh cabhair lena bhfeiceáil.",
)
DID_YOU_MEAN = Phrase(
    "{typed} is not a move or a command. Did you mean {guess}?",
    "Ní gluaiseacht ná ordú é {typed}. An é {guess} a bhí i gceist agat?",
)
BAD_DEAL = Phrase(
    "Try new, new 3, new winnable, new daily, or new 3 seed 1234.",
    "Bain triail as nua, nua 3, nua inbhuaite, nua laethúil, nó nua 3 síol 1234.",
)
EMPTY_PILE = Phrase("There is no card there.", "Níl aon chárta ansin.")
NOT_A_TOP = Phrase(
    "{card} is not the last card of a column. To make two moves, put a comma between them.",
    "Níl {card} ar bharr colúin. Le dhá ghluaiseacht a dhéanamh, cuir camóg eatarthu.",
)
MOVED_ELSEWHERE = Phrase(
    "The game had changed in another window, so nothing was done. Here it is now.",
    "Bhí an cluiche athraithe i bhfuinneog eile, mar sin ní dhearnadh aon rud. Seo anois é.",
)
NO_HINTS = Phrase(
    "The solver gives no help in this game.", "Ní thugann an réiteoir aon chúnamh sa chluiche seo."
)
NOWHERE_BACK = Phrase(
    "No earlier winnable position is known. Type win? to ask for one.",
    "Níl suíomh inbhuaite níos luaithe ar eolas. Clóscríobh bua? le ceann a lorg.",
)

_AT = "Líne {line}, colún {column}: "
_IRISH_FILES = {
    "too_large": "Tá an comhad thar an teorainn (beart: {limit}).",
    "empty": "Tá an comhad folamh.",
    "not_text": "Beart {byte}: ní téacs UTF-8 ná UTF-16 é seo.",
    "too_deep": "Tá na lúibíní neadaithe ródhomhain.",
    "not_object": "Caithfidh oibiacht JSON amháin a bheith sa chomhad, idir {{ agus }}.",
    "twice": "Tá an réimse {field} ann faoi dhó, le luachanna difriúla.",
    "cut_short": _AT + "críochnaíonn an comhad róluath. Ar gearradh é?",
    "unclosed": _AT + "tá comhartha athfhriotail deiridh ar iarraidh.",
    "extra": _AT + "tá tuilleadh ann tar éis an }} deiridh. Oibiacht amháin a bhíonn i gcomhad.",
    "quotes": _AT + 'teastaíonn comharthaí díreacha dúbailte (") ó JSON, ní {found}.',
    "no_comma": _AT + "tá camóg nó lúibín ar iarraidh roimh {found}.",
    "syntax": _AT + "ní JSON é seo, ag {found}.",
    "missing": "Tá an réimse {field} ar iarraidh.",
    "seed_type": 'Téacs nó slánuimhir a bhíonn sa réimse "seed", ní {found}.',
    "seed": 'Tá {found} sa réimse "seed". {why}',
    "draw": '1 nó 3 a bhíonn sa réimse "draw", ní {found}.',
    "moves": 'Liosta a bhíonn sa réimse "moves", ní {found}.',
    "move": "Ní féidir gluaiseacht {number}, {found}, a léamh. Seo samplaí: s, 7H, 7H>f, 7H>3.",
    "version": "Is leagan {found} é an comhad, agus ní léann an foighne seo ach leagan {known}.",
    "field": "Ní féidir {found} a bheith sa réimse {field}.",
}
_IRISH_SEEDS = {
    "empty": "Ní féidir le síol a bheith folamh.",
    "too_long": "Ní bhíonn níos mó ná 64 carachtar i síol.",
    "character": "Slánuimhir a bhíonn i síol, nó litreacha a-z, digití agus fleiscíní.",
    "pysol": "Tar éis pysol: tagann uimhir ó 1 ar aghaidh, suas le 20 digit.",
}
_IRISH_RULES = {
    "not_free": "Níl an cárta sin saor le bogadh.",
    "not_next": "Ní hé sin an chéad chárta eile dá bhunsraith.",
    "no_fit": "Tógtar colún síos, dearg agus dubh gach re seal.",
    "kings_only": "Ní líonann ach rí colún folamh.",
    "no_place": "Níl aon áit le dul ag an gcárta sin.",
    "nothing_to_turn": "Tá an stoc agus an dramhaíl folamh.",
    "nothing_to_undo": "Níl aon rud le cealú.",
    "nothing_to_redo": "Níl aon rud le hathdhéanamh.",
    "cannot_finish": "Ní féidir an cluiche a chríochnú go huathoibríoch fós.",
    "game_over": "Tá an cluiche thart cheana.",
}
_IRISH_REASONS = _IRISH_RULES | {
    "name": "Bíonn idir 1 agus 32 carachtar in ainm, agus ceann amháin le feiceáil ar a laghad.",
    "no_solver": "Níl aon réiteoir ar an bhfreastalaí seo.",
    "no_deal": "Níl dáileadh inbhuaite réidh fós. Bain triail eile as ar ball.",
}
_IRISH_REFUSALS = {
    "bad_request": "Níor ghlac an freastalaí leis sin: {message}",
    "unauthorized": "Níl an t-imreoir seo sínithe isteach a thuilleadh.",
    "rate_limited": "Tá sé sin róthapa don fhreastalaí. Fan nóiméad.",
    "not_found": "Níl sé sin ar an bhfreastalaí.",
    "game_over": _IRISH_RULES["game_over"],
    "forbidden": "Níl sé sin ceadaithe anois.",
    "illegal_move": "Ní cheadaíonn na rialacha é sin.",
    "limit_reached": "Tá teorainn de chuid an fhreastalaí sroichte.",
    "unavailable": "Tá an freastalaí gnóthach. Bain triail eile as ar ball.",
}

Explainable = rules.IllegalMove | IllegalRecord | UnreadableFile | BadSeed | Refusal


class Mistyped(ValueError):
    """What the player typed cannot be done, for the reason in this phrase."""

    def __init__(self, phrase: Phrase, **values: object) -> None:
        super().__init__(phrase("en", **values))
        self.irish = phrase("ga", **values)


def explain(error: Explainable | Mistyped, language: Language) -> str:
    """A reason that has no Irish here, from a later server, is given in its English."""
    return printable((_irish(error) if language == "ga" else None) or str(error))


def _irish(error: Explainable | Mistyped) -> str | None:
    match error:
        case Mistyped():
            return error.irish
        case BadSeed():
            return _IRISH_SEEDS.get(error.reason)
        case rules.IllegalMove():
            return _IRISH_RULES.get(error.reason)
        case IllegalRecord():
            cause = _IRISH_RULES.get(error.reason, "")
            return f"Níl gluaiseacht {error.number}, {error.move}, dleathach. {cause}"
        case UnreadableFile():
            why = error.details.get("why")
            details = error.details | ({"why": _irish(why)} if isinstance(why, BadSeed) else {})
            return _IRISH_FILES.get(error.reason, "").format(**details)
        case Refusal():
            by_reason = _IRISH_REASONS.get(error.reason or "")
            return by_reason or _IRISH_REFUSALS.get(error.code, "").format(message=error.message)
