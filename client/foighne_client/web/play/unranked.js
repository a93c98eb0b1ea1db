/**
 * Why a game is off its board, or only on its deal's. Help or a hold keeps practice off even that.
 * @param {{unranked_because: string | null, assisted?: boolean, held?: boolean}} game
 */
export function whyUnranked({ unranked_because, assisted, held }) {
  if (unranked_because !== "practice") return unranked_because;
  return assisted ? "assisted" : held ? "held" : "practice";
}
