// Past races, with their standings.

import { h } from "../../shell/dom.js";
import { formatDateTime, formatNumber } from "../../shell/format.js";
import { t } from "../../shell/text.js";
import { dotted, duration, emptyState, panel, replayLink } from "../parts/blocks.js";
import { dataTable } from "../parts/data-table.js";
import { createPagedList } from "../parts/paged-list.js";
import { hostName, playerName } from "../parts/player-name.js";
import { adminApi } from "./session.js";

/** @import { PastRace } from "../../generated/wire" */

const PAGE_SIZE = 10;

/** @param {import("../admin.js").AdminContext} context */
export function races({ signal, site }) {
  const list = createPagedList(signal, {
    label: t("admin.races"),
    topic: "admin",
    async fetchRows(offset = 0) {
      const page = await adminApi("GET", "/admin/races", { offset, limit: PAGE_SIZE });
      return { rows: page.races, next: page.more ? offset + PAGE_SIZE : null };
    },
    draw: (rows) =>
      h(
        "div",
        {},
        rows.map((row, n) => standings(row, n, site.timezone)),
      ),
    empty: () => emptyState(t("admin.noRaces"), h("p", {}, t("admin.noRaces.body"))),
  });
  return panel(t("admin.pastRaces"), list.element);
}

/** One race, collapsed unless it is the first in the list. @param {PastRace} past @param {number} n @param {string} zone */
function standings({ started_at, race }, n, zone) {
  const when = formatDateTime(started_at, zone);
  const racers = [...race.players].sort((a, b) => (a.place ?? Infinity) - (b.place ?? Infinity));
  const about = dotted(
    t(`shell.draw${race.draw}`),
    t("admin.racers", { count: racers.length }),
    race.host_name && h("bdi", {}, t("admin.host", { name: hostName(race) ?? "" })),
  );
  return h(
    "details",
    { class: "past-race", open: n === 0 },
    h("summary", {}, h("b", {}, when), " ", h("small", {}, about)),
    dataTable(t("admin.standings", { when }), racers, [
      [t("board.player"), (racer) => [racer.place && `${racer.place}. `, playerName(racer)]],
      [t("admin.home"), ({ home }) => formatNumber(home), "number"],
      [t("play.moves"), ({ moves }) => formatNumber(moves), "number"],
      [t("play.time"), ({ time_ms }) => duration(time_ms), "number"],
      [t("parts.actions"), ({ game, name }) => game && replayLink(game, name), "actions"],
    ]),
  );
}
