// Whom a page's boards rank: everyone, one of the player's groups, or bots. The address keeps it.

import { api } from "../../net/api.js";
import { fill, h, icon } from "../../shell/dom.js";
import { GROUP_ICON } from "../../shell/icons.js";
import { replaceUrl } from "../../shell/router.js";
import { t } from "../../shell/text.js";

/** @typedef {{group?: string, bots?: true}} Audience */

/** The choice in the address, as the parameters of a board's route. @returns {Audience} */
export function audience() {
  const query = new URLSearchParams(location.search);
  const group = query.get("group");
  if (group) return { group };
  return query.get("bots") === "true" ? { bots: true } : {};
}

/** An address with a choice in its query. @param {string} path @param {Audience} [chosen] */
export function withAudience(path, { group, bots } = audience()) {
  const url = new URL(path, location.href);
  for (const name of ["group", "bots"]) url.searchParams.delete(name);
  if (group) url.searchParams.set("group", group);
  if (bots) url.searchParams.set("bots", "true");
  return url.pathname + url.search;
}

/**
 * The switch. It is a list, since a player may be in many groups with long names.
 * @param {() => unknown} onChange called once `audience()` gives the new choice
 */
export function audienceChoice(onChange) {
  const select = h("select", { "aria-label": t("board.among") });
  select.addEventListener("change", () => {
    replaceUrl(withAudience(location.href, JSON.parse(select.value)));
    onChange();
  });

  /** @param {{id: string, name: string}[]} groups */
  function list(groups) {
    const chosen = audience();
    /** @param {Audience} value @param {string} text */
    const option = (value, text) => h("option", { value: JSON.stringify(value) }, text);
    // The address may name a group that has yet to be fetched, or that the player is not in.
    const unknown = chosen.group && !groups.some(({ id }) => id === chosen.group);
    fill(
      select,
      option({}, t("board.among.everyone")),
      groups.map(({ id, name }) => option({ group: id }, name)),
      unknown && option(chosen, t("board.among.group")),
      option({ bots: true }, t("board.among.bots")),
    );
    select.value = JSON.stringify(chosen);
  }

  list([]);
  api("GET", "/me/groups").then(
    ({ groups }) => list(groups),
    // A visitor with no player has no groups, and any other failure shows in the board itself.
    () => {},
  );
  return h("div", { class: "audience" }, icon(GROUP_ICON), select, icon("m7 10 5 5 5-5"));
}
