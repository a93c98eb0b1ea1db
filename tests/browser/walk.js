// The page's side of test_every_control.py. It runs before the page's own scripts.
(() => {
  const CONTROLS =
    "a[href], button, summary, tr.opens, input:is([type=radio], [type=checkbox]), [data-card]";
  const REPEATS = "[data-repeats], #undo, #redo";
  const dialogs = () => [...document.querySelectorAll("dialog[open]")];
  const frame = () => new Promise(requestAnimationFrame);
  const words = (element) =>
    (element.ariaLabel ?? (element.labels?.[0] ?? element).textContent).trim().slice(0, 60);

  // Whatever gets past the window has got past the guard, and so acts.
  let [second, first] = [false, null];
  const onDown = ({ target }) => {
    if (!second) first = target.closest(CONTROLS);
    else if (!first?.contains(target)) window.report("moved", first ? words(first) : "");
  };
  addEventListener("pointerdown", onDown, true);
  for (const type of ["pointerup", "click", "input"]) {
    document.addEventListener(
      type,
      ({ target, isTrusted }) => {
        if (!second || !isTrusted || !first) return;
        const repeats = first.matches(REPEATS) && first.contains(target);
        // What the table does with two taps on itself is checked in table/test_pointer.py.
        const table = first.matches("[data-card]") && target.closest("[role=application]");
        if (!repeats && !table) window.report("acted", `${words(first)}, then ${words(target)}`);
      },
      true,
    );
  }

  let fetching = 0;
  const { fetch } = window;
  window.fetch = (...given) => {
    fetching++;
    return fetch(...given).finally(() => fetching--);
  };

  async function settle() {
    const deadline = performance.now() + 60_000;
    for (let calm = 0; calm < 2; await frame()) {
      const busy = fetching || document.querySelector("[aria-busy], main:empty")?.outerHTML;
      if (busy && performance.now() > deadline) throw new Error(`${location} is busy: ${busy}`);
      calm = busy ? 0 : calm + 1;
    }
  }

  /** The controls on top, by name. Controls that are alike, as in a list's rows, share one. */
  function controls() {
    const found = new Map();
    for (const each of (dialogs().at(-1) ?? document).querySelectorAll(CONTROLS)) {
      if (each.disabled || !each.checkVisibility() || each.closest(".unseen")) continue;
      const alike = each.matches("[data-card], tr, td [aria-haspopup], .watch a");
      const group = each.type === "radio" && each.closest("[role=radiogroup]")?.ariaLabel;
      const name = group || (alike ? each.tagName : words(each).split(":")[0].replace(/\d+/g, "#"));
      if (!each.checked || !group) found.set(name, each);
    }
    return found;
  }

  function dialogName() {
    const dialog = dialogs().at(-1);
    return dialog ? dialog.className || words(dialog.querySelector("h2")) : "";
  }

  /** Opens the path, if any, afresh, with the first settings, and then each dialog on the way. */
  async function reopen({ path, openers, settings }) {
    localStorage["foighne.settings"] = settings;
    dispatchEvent(new StorageEvent("storage", { key: "foighne.settings" }));
    if (path) await (await import("/static/inspect.js")).navigate(path, { replace: true });
    await settle();
    for (const opener of openers) {
      const [control, before] = [controls().get(opener), dialogName()];
      control?.click();
      // The dialog may have a module to import first, which `settle` cannot see.
      for (let n = 0; control && n < 120 && [before, ""].includes(dialogName()); n++) await frame();
      await settle();
    }
  }

  window.walk = {
    /** Lets the first tap take effect. What is pressed from now until `look` is the second. */
    async beforeSecondTap() {
      await settle();
      second = true;
    },
    /** Gives the dialog that is on top, if any, and the names of its controls or the page's. */
    async look() {
      await settle();
      second = false;
      // What closes the dialog, and then what cannot be undone, goes last.
      const risk = ([, each]) =>
        each.matches(".danger, .risky") ? 2 : Number(each.matches(".cross, .sheet > .actions > *"));
      const names = [...controls()].sort((a, b) => risk(a) - risk(b)).map(([name]) => name);
      return { dialog: dialogName(), names };
    },
    /** Gives the middle of the named control, once its page or dialog is on show. */
    async aim({ dialog, name, ...route }) {
      if (!dialog || dialog !== dialogName()) await reopen(route);
      const control = controls().get(name);
      // At the foot of the screen, where a phone's dialogs open.
      control?.scrollIntoView({ block: "end", behavior: "instant" });
      const box = control?.getBoundingClientRect();
      return box && { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    },
    /** What spills sideways, and the controls that no scrolling brings within reach. */
    unreachable() {
      const scope = dialogs().at(-1) ?? document.documentElement;
      if (scope.querySelector(".play")) return [];
      const faults = [];
      if (scope.scrollWidth > scope.clientWidth + 1) {
        const edge = scope.getBoundingClientRect().right + 1;
        const spills = [...scope.querySelectorAll("*")].filter(
          (each) => each.getBoundingClientRect().right > edge && !each.closest(".scroll > *"),
        );
        faults.push(`spills: ${spills.slice(0, 2).map((each) => each.cloneNode().outerHTML)}`);
      }
      for (const each of scope.querySelectorAll("a[href], button, summary, input, select")) {
        if (each.disabled || !each.checkVisibility() || each.closest(".unseen")) continue;
        each.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
        const box = each.getClientRects()[0];
        const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
        const inReach = [...each.getClientRects()].length > 1 || each.contains(top);
        if (!inReach) faults.push(`covered: ${words(each)}`);
      }
      return faults;
    },
  };
})();
