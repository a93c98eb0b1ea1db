"""What the terminal says about the game. `troubles` has what it says when something is wrong."""

from foighne_client.terminal.language import Phrase

RANKS = Phrase(
    "Ace Two Three Four Five Six Seven Eight Nine Ten Jack Queen King",
    "Ás Dó Trí Ceathair Cúig Sé Seacht Ocht Naoi Deich Cuireata Banríon Rí",
)
SUITS = Phrase("clubs diamonds hearts spades", "triufanna muileataí croíthe spéireataí")

STOCK = Phrase("stock", "stoc")
WASTE = Phrase("waste", "dramhaíl")
FOUNDATIONS = Phrase("foundations", "bunsraitheanna")
DRAWS = {
    1: Phrase("Draw 1 card", "Tarraing 1 chárta"),
    3: Phrase("Draw 3 cards", "Tarraing 3 chárta"),
}
KINDS = {
    "winnable": Phrase("winnable deal", "dáileadh inbhuaite"),
    "seeded": Phrase("seed {seed}", "síol {seed}"),
    "daily": Phrase("daily deal, {day}", "dáileadh an lae, {day}"),
}
ASSISTED = Phrase("assisted", "le cúnamh")
MOVES = Phrase("Moves", "Gluaiseachtaí")
TIME = Phrase("Time", "Am")
SCORE = Phrase("Score", "Scór")
BEST_TIME = Phrase("Best time", "An t-am is fearr")
GAMES_WON = Phrase("Games won", "Cluichí buaite")
GAMES_PLAYED = Phrase("Games played", "Cluichí imeartha")
FEWEST_MOVES = Phrase("Fewest moves", "An líon gluaiseachtaí is lú")
STREAK = Phrase("Winning streak", "Sraith buanna")
BEST_STREAK = Phrase("Best streak", "An tsraith is fearr")

WELCOME = Phrase(
    "Hello, {name}. Type a card, such as 7h, to move it, s to turn the stock, or help.",
    "Fáilte! Is tusa {name}. Clóscríobh cárta, mar shampla 7h, lena bhogadh, s leis an stoc a "
    "iompú, nó cabhair.",
)
GOODBYE = Phrase("Your game is saved. Goodbye.", "Tá do chluiche sábháilte. Slán.")
WAITING = Phrase("Waiting for the server...", "Ag fanacht leis an bhfreastalaí...")
ENTER_FOR_TABLE = Phrase("Press Enter to see the table.", "Brúigh Enter chun an bord a fheiceáil.")
RENAMED = Phrase("Others now see you as {name}.", "Seo an t-ainm a fheiceann daoine anois: {name}.")
YOUR_NAME = Phrase(
    "Others see you as {name}. To change that, type name and a new name.",
    "Seo an t-ainm a fheiceann daoine: {name}. Lena athrú, clóscríobh ainm agus ainm nua.",
)

TO_COLUMN = Phrase("{card} to column {column}.", "{card} go colún {column}.")
TO_FOUNDATION = Phrase("{card} to its foundation.", "{card} chuig an mbunsraith.")
TURN_STOCK = Phrase("Turn the stock.", "Iompaigh an stoc.")
TURNED_UP = Phrase("Turned up: {card}.", "Aghaidh suas anois: {card}.")
ON_WASTE = Phrase("Waste: {card}.", "Dramhaíl: {card}.")
RECYCLED = Phrase("The waste is turned back over.", "Tá an dramhaíl ar ais sa stoc.")
UNDONE = Phrase("Undone.", "Cealaithe.")
REDONE = Phrase("Redone.", "Athdhéanta.")
RESTARTED = Phrase("Back at the deal.", "Ar ais ag an dáileadh.")
DEALT = Phrase("A new game.", "Cluiche nua.")
PAUSED = Phrase("Paused. Press Enter to play on.", "Sos. Brúigh Enter chun leanúint ar aghaidh.")

COLUMN = Phrase("Column {column}", "Colún {column}")
FACE_DOWN = Phrase("face down: {count}", "aghaidh síos: {count}")
EMPTY = Phrase("empty", "folamh")
SEED = Phrase("Seed: {seed}", "Síol: {seed}")
SECRET_SEED = Phrase(
    "The seed is still secret. Its SHA-256: {digest}",
    "Tá an síol faoi rún fós. A SHA-256: {digest}",
)

CAN_FINISH = Phrase(
    "Auto-finish is ready: type finish.",
    "Is féidir críochnú go huathoibríoch: clóscríobh críochnaigh.",
)
STUCK = Phrase(
    "No moves left. Type undo, restart or new.",
    "Níl aon ghluaiseacht fágtha. Clóscríobh cealaigh, atosaigh nó nua.",
)
WON = Phrase("Congratulations, you won!", "Comhghairdeas, bhuaigh tú!")
CLOSED = Phrase("This game is over.", "Tá an cluiche seo thart.")
PLAY_AGAIN = Phrase("Type new for another game.", "Clóscríobh nua le haghaidh cluiche eile.")
REPLAY_AT = Phrase("Replay: {link}", "Athimirt: {link}")
RANKED_WIN = Phrase(
    "This win is ranked, with a time of {time}, pauses included.",
    "Tá an bua seo rangaithe. An t-am, sosanna san áireamh: {time}.",
)
UNRANKED_WIN = Phrase("This win is not ranked.", "Níl an bua seo rangaithe.")
UNRANKED_BECAUSE = {
    "practice": Phrase(
        "The seed was known, so this win counts as practice, on that deal's own board.",
        "Bhí an síol ar eolas, mar sin is cleachtadh é an bua seo, ar chlár an dáilte sin féin.",
    ),
    "assisted": Phrase(
        "The solver helped, so this win is not ranked.",
        "Chabhraigh an réiteoir leat, mar sin níl an bua seo rangaithe.",
    ),
    "held": Phrase(
        "This win was so fast that it is held off the boards until an admin releases it.",
        "Bhí an bua seo chomh tapa sin nach mbeidh sé ar na cláir go gceadóidh riarthóir é.",
    ),
    "repeat": Phrase(
        "You had played this deal before, so this win is not ranked.",
        "D'imir tú an dáileadh seo cheana, mar sin níl an bua seo rangaithe.",
    ),
    "late": Phrase(
        "The day or the race was over, so this win is not ranked.",
        "Bhí an lá nó an rás thart, mar sin níl an bua seo rangaithe.",
    ),
}

ASK_ABANDON = Phrase(
    "Abandon the game in progress? It counts as played and not won. (y/n)",
    "An bhfuil tú ag iarraidh éirí as an gcluiche reatha? Ní bheidh sé buaite agat. (tá/níl)",
)
ASK_ASSIST = Phrase(
    "Help from the solver takes this game off the leaderboards. Go on? (y/n)",
    "Bainfidh cúnamh ón réiteoir an cluiche seo de na cláir ceannairí. An bhfuil tú cinnte? "
    "(tá/níl)",
)
DECLINED = Phrase("Nothing has changed.", "Níor athraíodh aon rud.")
HINT = Phrase("Hint: {move}", "Leid: {move}")
WINNABLE = Phrase("Yes, you can still win.", "Is féidir leat an cluiche a bhuachan fós.")
UNWINNABLE = Phrase("There is no way to win from here.", "Níl aon bhealach le buachan as seo.")
GO_BACK = Phrase(
    "Type back to return to the last winnable position (moves: {moves}).",
    "Clóscríobh siar le filleadh ar an suíomh inbhuaite deireanach (gluaiseachtaí: {moves}).",
)
NEVER_WINNABLE = Phrase(
    "This deal could never be won.", "Ní raibh an dáileadh seo inbhuaite riamh."
)
UNDECIDED = Phrase(
    "The solver cannot tell whether this game can be won.",
    "Ní fios don réiteoir an bhfuil an cluiche seo inbhuaite.",
)

DEAL_HEAD = Phrase(
    "Seed {seed}. Only the last card of each column is dealt face up.",
    "Síol {seed}. Ní bhíonn aghaidh suas ach an cárta deireanach i ngach colún.",
)
DEAL_STOCK = Phrase("The stock, in drawing order:", "An stoc, in ord tarraingthe:")
REPLAY_WON = Phrase(
    "Every move is legal, and the game is won.",
    "Tá gach gluaiseacht dleathach, agus tá an cluiche buaite.",
)
REPLAY_OPEN = Phrase(
    "Every move is legal. The game is not won. Cards home: {home} of 52.",
    "Tá gach gluaiseacht dleathach. Níl an cluiche buaite. Cártaí sa bhaile: {home} as 52.",
)
