// "/groups/{id}/progress": for the leader, how each member has played between two dates.

import { api } from "../net/api.js";
import { h, icon } from "../shell/dom.js";
import { replaceUrl } from "../shell/router.js";
import { t } from "../shell/text.js";
import { showToLeader } from "./classes/frame.js";
import { progressFigures } from "./classes/progress.js";
import { AsyncView } from "./parts/async-view.js";
import { DOWNLOAD_ICON } from "./parts/blocks.js";
import { rangePicker } from "./parts/date-range.js";
import { saveFile } from "./parts/download.js";
import { createStatusLine } from "./parts/status-line.js";

/** @type {import("../shell/router.js").Mount} */
export async function mount(root, visit) {
  const { query, signal } = visit;
  showToLeader(root, visit, t("classes.way.progress"), ({ id: group }) => {
    const filters = { from: query.get("from") ?? "", to: query.get("to") ?? "" };
    /** @param {Record<string, string>} change */
    const setFilters = (change) => {
      const chosen = Object.entries(Object.assign(filters, change)).filter(([, day]) => day);
      replaceUrl(`${location.pathname}?${new URLSearchParams(chosen)}`);
    };
    const statusLine = createStatusLine("groups");
    const download = async () => {
      const name = ["foighne-progress", filters.from, filters.to].filter(Boolean).join("-");
      const sheet = await api("GET", "/groups/{group}/progress.csv", { group, ...filters });
      saveFile(`${name}.csv`, sheet);
      return t("parts.downloaded");
    };
    const onclick = () => statusLine.attempt(download);
    const button = h("button", { onclick }, icon(DOWNLOAD_ICON), t("classes.csv"));

    const figures = new AsyncView(signal, "groups");
    const load = () =>
      figures.load(
        () => api("GET", "/groups/{group}/progress", { group, ...filters }),
        (progress) => progressFigures(progress, button, statusLine.element),
      );
    const page = new AsyncView(signal);
    page.load(
      () => api("GET", "/site"),
      (site) => {
        const picker = rangePicker({ site, filters, setFilters, signal }, load);
        load();
        return [picker, figures.element];
      },
    );
    return page.element;
  });
}
