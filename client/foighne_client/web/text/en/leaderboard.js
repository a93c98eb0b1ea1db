export default {
  by: "Ranked by",
  "by.time": "Fastest",
  "by.wins": "Most wins",
  period: "Period",
  "empty.day": "No wins yet today",
  "empty.week": "No wins yet this week",
  "empty.all": "No wins yet",
  "empty.body":
    "First place is there for the taking. Win a new game without hints, and it is yours.",
  "empty.deal": "Nobody has a time on this deal yet",
  "empty.deal.body": "Win it without hints, and yours will be the time to beat.",
  seed: "Seed: {seed}",
  practice: "Practice",
  all: "The main leaderboards",
  how: "What ranks here",
  "how.body":
    "Wins on random and winnable deals, without hints. The time runs from the first move to the last, pauses included. Each player has one row.",
  "how.deal":
    "Anyone who knows a seed can know every card, so these times are practice. They never reach the main leaderboards.",
  "how.more": "More about ranking",
  find: "Look up a deal",
  "find.body": "Every deal has a board of its own. Type its number or its words.",
  "find.go": "Show",
};
