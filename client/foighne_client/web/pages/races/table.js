// A racer's own table, with the race beside it.

import { client } from "../../games/client.js";
import { offerToFinish } from "../../play/dealing.js";
import { createPlayScreen } from "../../play/screen.js";
import { announce } from "../../shell/announcer.js";
import { confirm } from "../../shell/dialog.js";
import { fill, h } from "../../shell/dom.js";
import { refusalText } from "../../shell/refusals.js";
import { t } from "../../shell/text.js";
import { readStandings } from "./commentary.js";
import { countdownScene } from "./countdown.js";
import { endRace, hasOthers, pickAndRemove } from "./hosting.js";
import { ICONS, setText } from "./scene.js";
import { createSidebar, openStandings } from "./sidebar.js";

/** @import { Game } from "../../games/types" */
/** @import { Race } from "./race.js" */

/** @param {Race} race @param {() => void} leaveTable @returns {import("./scene.js").Scene} */
export function tableScene(race, leaveTable) {
  const waiting = countdownScene(race);
  const element = h("div", {}, waiting.element);
  const side = createSidebar(race);
  const place = h("p", { class: "race-result" });
  const onwardLabel = h("span");
  /** @type {import("../../play/screen.js").Screen | undefined} */
  let screen;
  let opening = false;
  let destroyed = false;

  /** @param {(race: Race) => Promise<unknown>} work */
  const attempt = (work) => () =>
    work(race).catch((error) => screen?.say(refusalText(error, "race")));

  async function giveUp() {
    if (screen?.game.view.can_finish) return offerToFinish(screen.game);
    const [title, body] = [t("race.giveUp.ask"), t("race.giveUp.body")];
    const [yes, no] = [t("race.giveUp"), t("game.keepPlaying")];
    if (await confirm({ title, body, yes, no, danger: true })) screen?.game.resign();
  }

  const onward = () => ({
    label: t(race.view.status === "over" ? "race.seeStandings" : "race.watchRest"),
    run: leaveTable,
  });

  function menu() {
    const hosting = race.isHost && race.view.status === "running";
    return [
      { label: t("race.standings"), icon: ICONS.list, run: () => openStandings(race) },
      { label: t("race.read"), icon: ICONS.speak, run: () => readStandings(race) },
      race.me?.status === "won"
        ? { ...onward(), icon: ICONS.flag }
        : { label: t("race.giveUp"), icon: ICONS.leave, run: giveUp },
      hosting &&
        hasOthers(race) && {
          label: t("race.remove"),
          icon: ICONS.remove,
          run: attempt(pickAndRemove),
        },
      hosting && { label: t("race.end"), icon: ICONS.stop, run: attempt(endRace) },
    ].filter((entry) => entry !== false);
  }

  /** The game's frame can report the win before the race's frame has the place, so ask for it. */
  async function win() {
    if (!race.me?.place) await race.send({ type: "race_here" }).catch(() => {});
    /** @type {import("../../shell/dialog.js").Action} */
    const action = { ...onward(), label: onwardLabel, kind: "primary", focus: true };
    return { body: place, actions: [action], raceMs: race.me?.time_ms };
  }

  /** @param {Game} game */
  function showGame(game) {
    if (destroyed) return;
    const title = t("race.named", { code: race.view.code });
    screen = createPlayScreen(game, { title, side: side.element, menu, win });
    fill(element, screen.element);
    // The piles can take the focus only once the next frame has laid them out.
    requestAnimationFrame(() => setTimeout(() => screen?.table.focus("stock")));
    side.update();
  }

  function update() {
    const { view, me } = race;
    side.update();
    if (me?.place) {
      setText(place, me.place === 1 ? t("race.youWon") : t("race.yourPlace", { place: me.place }));
    }
    place.hidden = !me?.place;
    setText(onwardLabel, onward().label);
    if (view.status === "over") screen?.messages.banner("race", t("race.over"), [onward()]);
    if (screen) return;
    waiting.update?.();
    if (opening || !view.game || client.connection !== "online") return;
    opening = true;
    // After a failure, the clock's next tick calls `update` and so retries.
    client.openGame(view.game).then(showGame, () => {
      opening = false;
    });
  }

  return {
    element,
    update,
    say: (news) => (screen && race.view.status === "running" ? screen.say(news) : announce(news)),
    destroy() {
      destroyed = true;
      screen?.destroy();
    },
  };
}
