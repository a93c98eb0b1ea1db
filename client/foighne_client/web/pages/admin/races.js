// Past races, with their standings.

import { h } from "../../shell/dom.js";
import { formatDateTime, formatNumber } from "../../shell/format.js";
import { t } from "../../shell/text.js";
import { dotted, duration, nothing, panel, replayLink } from "../parts/blocks.js";
import { ledger } from "../parts/ledger.js";
import { createPaged, search } from "../parts/paged.js";
import { ask } from "./session.js";

/** @import { PastRace } from "../parts/wire" */

const PAGE_SIZE = 10;

/** @param {import("../admin.js").Desk} desk */
export function races({ signal }) {
  const list = createPaged(signal, {
    label: t("admin.races"),
    topic: "admin",
    async ask(offset) {
      const page = await ask("GET", `/races?${search({ offset, limit: PAGE_SIZE })}`);
      return {
        rows: /** @type {PastRace[]} */ (page.races),
        next: page.more ? Number(offset) + PAGE_SIZE : null,
      };
    },
    draw: (rows) => h("div", {}, rows.map(standings)),
    empty: () => nothing(t("admin.noRaces"), h("p", {}, t("admin.noRaces.body"))),
  });
  return panel(t("admin.pastRaces"), list.element);
}

/** The newest is open. @param {PastRace} past @param {number} n */
function standings({ started_at, race }, n) {
  const when = formatDateTime(started_at);
  const racers = race.players.toSorted((a, b) => (a.place ?? Infinity) - (b.place ?? Infinity));
  const about = dotted(
    t(`shell.draw${race.draw}`),
    t("admin.racers", { count: racers.length }),
    race.host_name && h("bdi", {}, t("admin.host", { name: race.host_name })),
  );
  return h(
    "details",
    { class: "past-race", open: n === 0 },
    h("summary", {}, h("b", {}, when), " ", h("small", {}, about)),
    ledger(t("admin.standings", { when }), racers, [
      [t("board.player"), ({ place, name }) => [place && `${place}. `, h("bdi", {}, name)]],
      [t("admin.home"), ({ home }) => formatNumber(home), "number"],
      [t("play.moves"), ({ moves }) => formatNumber(moves), "number"],
      [t("play.time"), ({ time_ms }) => duration(time_ms), "number"],
      [t("parts.actions"), ({ game, name }) => game && replayLink(game, name), "actions"],
    ]),
  );
}
