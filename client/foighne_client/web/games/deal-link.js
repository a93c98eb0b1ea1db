/**
 * What a pasted link names: a deal, by its own address or its board's, or a replayed game.
 * Text that is no such link is taken as the seed itself.
 * @param {string} typed
 * @returns {{seed: string, draw?: 1 | 3, variant?: string, game?: string}}
 */
export function readDealLink(typed) {
  // The link may have lost its "https://", or be inside a shared message.
  const found = /\S\/(?:(deal|replay)\/([^/?#\s]+)|leaderboard)\/?(\?[^#\s]*)?/.exec(typed);
  if (!found) return { seed: typed };
  const [, page, name, search] = found;
  const query = new URLSearchParams(search?.replace(/[.,)>]+$/, ""));
  if (page === "replay") return { seed: typed, game: name };
  // URLSearchParams decodes the name without throwing on a stray "%".
  const seed = (page ? new URLSearchParams(`seed=${name}`) : query).get("seed") ?? typed;
  const draw = /** @type {const} */ ([1, 3]).find((draw) => `${draw}` === query.get("draw"));
  const variant = query.get("variant");
  return { seed, ...(draw && { draw }), ...(variant && { variant }) };
}
