import { h, icon } from "../../shell/dom.js";
import { t } from "../../shell/text.js";
import { DOWNLOAD_ICON } from "../parts/blocks.js";
import { saveFile, saveJson } from "../parts/download.js";
import { createOutcome } from "../parts/outcome.js";
import { search } from "../parts/paged.js";
import { fetchCsv } from "./session.js";

/**
 * A heading, with buttons that save all of what stands under it.
 * @param {string} title
 * @param {"days" | "players"} subject
 * @param {() => Record<string, string>} query as it is at the press
 * @param {() => Promise<unknown>} fetchJson
 */
export function headWithDownloads(title, subject, query, fetchJson) {
  const outcome = createOutcome("admin");
  /** @param {"JSON" | "CSV"} format */
  const button = (format) => {
    const save = async () => {
      const { from, to } = query();
      const name = ["foighne", subject, from, to].filter(Boolean).join("-");
      outcome.say(t("admin.preparing"));
      if (format === "JSON") saveJson(`${name}.json`, await fetchJson());
      else saveFile(`${name}.csv`, await fetchCsv(`/${subject}.csv?${search(query())}`));
      return t("parts.downloaded");
    };
    const label = t("admin.download", { title, format });
    return h(
      "button",
      { "aria-label": label, onclick: () => outcome.attempt(save) },
      icon(DOWNLOAD_ICON),
      format,
    );
  };
  const buttons = h("div", { class: "row downloads" }, button("CSV"), button("JSON"));
  return [h("div", { class: "page-head" }, h("h2", {}, title), buttons), outcome.element];
}
