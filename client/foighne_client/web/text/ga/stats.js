export default {
  remembered: "Gan cheangal. Seo na figiúirí mar a bhí siad an uair dheireanach.",
  streak: "Sraith buanna",
  bestStreak: "An tsraith is fearr",
  fewest: "Is lú gluaiseachtaí",
  progress: "Dul chun cinn",
  results: "Torthaí de réir an lae",
  times: "Amanna na mbuanna",
  "times.summary":
    "Buanna: {count}. Is tapúla: {fastest}. Is moille: {slowest}. Is déanaí: {latest}.",
  "times.win": "Bua",
  "times.best": "Is fearr go dtí sin",
  noProgress: "Níl faic le léiriú fós",
  "noProgress.body":
    "Críochnaigh cluiche sa mhodh seo, agus léireofar do thorthaí agus d’amanna anseo.",
  noTimes: "Níl am bua agat fós",
  "noTimes.body":
    "Fágtar ar lár buanna le leideanna, buanna as líne agus buanna i ndáileadh a d’imir tú cheana.",
  games: "Mo chluichí",
  noGames: "Gan chluiche fós",
  "noGames.body": "Liostaítear cluiche anseo óna chéad ghluaiseacht.",
  open: "Ar siúl",
  "secret.daily": "Beidh a athimirt ar fáil nuair a bheidh an lá thart.",
  "secret.race": "Beidh a athimirt ar fáil nuair a bheidh an rás thart.",
  resume: "Lean ar aghaidh",
  again: "Imir arís",
};
