import { h, icon } from "../../shell/dom.js";
import { t } from "../../shell/text.js";
import { DOWNLOAD_ICON } from "../parts/blocks.js";
import { saveFile, saveJson } from "../parts/download.js";
import { createStatusLine } from "../parts/status-line.js";
import { adminApi } from "./session.js";

const SLOW = { timeout: 120_000 };

/**
 * A heading, with buttons that download its section's data as CSV or JSON.
 * @param {string} title
 * @param {"days" | "players"} subject
 * @param {() => Record<string, string>} query read when a button is pressed
 * @param {() => Promise<unknown>} fetchJson
 */
export function headWithDownloads(title, subject, query, fetchJson) {
  const statusLine = createStatusLine("admin");
  /** @param {"JSON" | "CSV"} format */
  const button = (format) => {
    const save = async () => {
      const { from, to } = query();
      const name = ["foighne", subject, from, to].filter(Boolean).join("-");
      statusLine.say(t("admin.preparing"));
      if (format === "JSON") saveJson(`${name}.json`, await fetchJson());
      else saveFile(`${name}.csv`, await adminApi("GET", `/admin/${subject}.csv`, query(), SLOW));
      return t("parts.downloaded");
    };
    const label = t("admin.download", { title, format });
    return h(
      "button",
      { "aria-label": label, onclick: () => statusLine.attempt(save) },
      icon(DOWNLOAD_ICON),
      format,
    );
  };
  const buttons = h("div", { class: "row downloads" }, button("CSV"), button("JSON"));
  return [h("div", { class: "page-head" }, h("h2", {}, title), buttons), statusLine.element];
}
