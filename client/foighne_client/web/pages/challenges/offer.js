import { api } from "../../net/api.js";
import { challengeButton } from "../../play/challenge.js";
import { fill, h } from "../../shell/dom.js";
import { t } from "../../shell/text.js";

/**
 * For a replay: a button to send the player's own game, or a link to take up someone else's. Only
 * the server can tell which, since a record does not name a player who stays off the boards.
 * @param {string} id
 */
export function challengeOffer(id) {
  const element = h("div", { class: "stack", hidden: true });
  const beat = h("a", { class: "button", href: `/challenge/${id}` }, t("challenge.beat"));
  api("GET", "/challenges/{game}", { game: id }).then(
    ({ mine }) => {
      fill(element, mine ? challengeButton({ id }) : beat).hidden = false;
    },
    // Such as for a voided game. The replay is still worth showing.
    () => {},
  );
  return element;
}
