// Cards home are those on the foundations. They are how far a game has got.

export const DECK = 52;

/** @param {import("../../generated/wire").TableView} view */
export const cardsHome = ({ foundations }) =>
  Object.values(foundations).reduce((sum, cards) => sum + cards);
