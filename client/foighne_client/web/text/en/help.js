export default {
  lead: "Foighne is the Irish for patience, which is this game’s old name and most of what it takes.",
  contents: "Contents",
  back: "Back to the table",
  play: "How to play",
  "play.1":
    "Choose draw 1 (easier) or draw 3 (classic and harder), then New game. With Winnable on, you get only deals that can be won.",
  "play.2":
    "Tap or click a card and it goes to its best place: its foundation if it can, or else a column.",
  "play.3":
    "Drag a card to choose its place yourself. The places where it may go light up. If you would rather not drag, turn on “Tap to pick up” in Settings.",
  "play.4": "Tap the stock to turn it. When it is empty, ↻ turns the waste back over.",
  "play.5":
    "Undo takes back a move, as far as the deal, and Redo plays it again. Restart, in the menu, undoes everything at once; the clock runs on.",
  "play.6":
    "Auto-finish appears once no column has a face-down card and the stock is empty. In draw 3, cards on the waste can still block the way, so the button stays away until a way to bring all 52 cards home has been found.",
  "play.7":
    "Hint shows a move that leads to a win. “Can I still win?”, in the menu, tells you, and can take you back to where you last could.",
  rules: "Klondike rules",
  "rules.1":
    "The deck has 52 cards. Seven columns hold one to seven cards, with only the top one face up. The other 24 are the stock.",
  "rules.2": "You win by building four foundations, one for each suit, from ace to king.",
  "rules.3":
    "Columns build down in alternating colours: a red six goes on a black seven. Any face-up card moves with all the cards on it.",
  "rules.4": "Only a king, with whatever is on it, fills an empty column.",
  "rules.5": "A face-down card turns up by itself once it is uncovered.",
  "rules.6": "The top card of a foundation may come back to a column.",
  "rules.7":
    "Turning the stock lays one card, or up to three, on the waste. Only the top one can be played. You may go through the stock as often as you like.",
  "rules.8":
    "Score: 5 for a card from the waste to a column, 5 for a card turned up, 10 for a card to a foundation, and 15 off for one taken back. Turning the waste over costs 100 in draw 1, and 20 from the fourth time in draw 3. A win that took over 30 seconds adds 700,000 divided by the seconds.",
  keyboard: "Keyboard play",
  "keyboard.1":
    "The whole game can be played from the keyboard, and by ear with a screen reader. Moves, turned cards and refusals are spoken; the clock speaks only when asked.",
  "keyboard.2": "The letters and digits can be turned off in Settings. On a Mac, ⌘ does for Ctrl.",
  "keyboard.3": "In a race, L reads out the standings.",
  keys: "Keys",
  does: "What they do",
  "cap.Space": "Space",
  "cap.Escape": "Esc",
  "cap.ArrowLeft": "←",
  "cap.ArrowRight": "→",
  "cap.ArrowUp": "↑",
  "cap.ArrowDown": "↓",
  "key.next": "Go from card to card. With a card picked up, go from pile to pile.",
  "key.send": "Send the card to its best place, or turn the stock.",
  "key.pick": "Pick the card up or put it down, or turn the stock.",
  "key.cancel": "Put the card back.",
  "key.across": "Go to the previous or the next pile.",
  "key.along": "Go up or down a column.",
  "key.column": "Go to that column, or put the card down there.",
  "key.home": "Go to the foundations, or put the card down there.",
  "key.waste": "Go to the waste.",
  "key.turn": "Turn the stock.",
  "key.undo": "Undo.",
  "key.redo": "Redo.",
  "key.hint": "Ask for a hint.",
  "key.finish": "Auto-finish.",
  "key.pause": "Pause, or carry on.",
  "key.deal": "New game.",
  "key.readTable": "Read out the table.",
  "key.readPile": "Read out this pile.",
  "key.readTime": "Say the time and the moves.",
  "key.help": "Show these keys.",
  strategy: "Strategy tips",
  "strategy.1": "Uncover face-down cards first, above all in the long columns.",
  "strategy.2": "Empty a column only when you have a king ready for it.",
  "strategy.3":
    "Send aces and twos home at once. Think before sending fives and sixes: you may need them to hold lower cards of the other colour.",
  "strategy.4":
    "In draw 3, a pass through the stock reaches only every third card, and each card that you play from the waste changes which.",
  "strategy.5": "Use undo to try a line. It costs nothing but time.",
  "strategy.6":
    "Not every deal can be won. With every card known, about 82% can in draw 3 and 90% in draw 1; in real play, fewer.",
  ranking: "What is ranked",
  "ranking.1":
    "Whoever knows a deal’s seed knows every card, so only secret deals reach the leaderboards. A deal that you chose ranks on its own board, as practice.",
  "ranking.2":
    "Ranked time runs from the first move to the last, pauses included. Undo is always allowed.",
  "ranking.3":
    "A hint, or asking whether you can still win, takes a game off the leaderboards. You are told first.",
  saved: "Your games",
  "saved.1":
    "The game in progress is always saved: close the tab, come back, and carry on. Your results are kept on the server and tied to this browser. Under My player you can take them to another device, export them or erase them.",
  "saved.2":
    "If the network goes, your game waits, and you can play offline meanwhile. An offline game is counted when the network returns, but never for a best time or a leaderboard.",
  history: "A short history",
  "history.1":
    "Patience games have been played in Europe since the late 18th century, and British English and French still call them by that word. This one takes its name from the Klondike, scene of the Yukon gold rush of the late 1890s.",
  "history.2":
    "Wes Cherry’s version came with Windows 3.0 in 1990. It taught people to drag with a mouse, and made the game famous.",
};
