import { client } from "../games/client.js";
import { h } from "../shell/dom.js";
import { formatDuration } from "../shell/duration.js";
import { settings } from "../shell/settings.js";
import { t } from "../shell/text.js";

/** Shows the Vegas balance on the table, if a Vegas game is there. @param {number} balance */
export function showBalance(balance) {
  document.querySelector("[data-stat=balance]")?.replaceChildren(`${balance}`);
}

/** Moves, time and score, and the player's best time and wins in this draw mode. @param {import("../games/types").Game} game */
export function createCounters(game) {
  const { variant = "standard", draw } = game.view;
  const vegas = variant === "vegas";
  const names = ["moves", "time", "score", ...(vegas ? ["balance"] : ["best", "won"])];
  const values = Object.fromEntries(
    names.map((name) => [name, h("dd", { "data-stat": name }, "–")]),
  );
  const rows = Object.fromEntries(
    names.map((name) => [name, h("div", {}, h("dt", {}, t(`play.${name}`)), values[name])]),
  );
  /** @param {string} name @param {string | number} value */
  const setText = (name, value) => {
    if (values[name].textContent !== `${value}`) values[name].textContent = `${value}`;
  };
  let timer = 0;

  function update() {
    const elapsed = game.elapsedMs();
    setText("moves", game.view.moves);
    setText("time", formatDuration(elapsed));
    setText("score", game.view.score);
    rows.time.hidden = settings.hideClock;
    rows.score.hidden = !settings.showScore && !vegas;
    clearTimeout(timer);
    timer = setTimeout(update, Math.max(1005 - (elapsed % 1000), 50));
  }

  async function fetchStats() {
    const all = await client.stats();
    if (vegas) return setText("balance", all?.vegas_balance ?? "–");
    const stats = (variant === "standard" ? all : all?.variants?.[variant])?.[`draw${draw}`];
    if (!stats) return;
    setText("best", formatDuration(stats.best_ms));
    setText("won", stats.won);
  }

  const element = h("dl", { class: "counters" }, Object.values(rows));
  return { element, update, fetchStats, stop: () => clearTimeout(timer) };
}
