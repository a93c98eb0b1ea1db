import { h, icon, set } from "../../shell/dom.js";
import { t } from "../../shell/text.js";

/**
 * Previous and Next. They stay in place, and focusable, at either end of a list.
 * @param {string} label what is paged
 * @param {Element} list
 * @param {(step: -1 | 1) => unknown} turn
 */
export function createPager(label, list, turn) {
  /** @param {-1 | 1} step @param {import("../../shell/dom.js").Child} face */
  const button = (step, face) => {
    const onclick = () => {
      if (made.getAttribute("aria-disabled") === "true") return;
      // Scroll back to the top of the list, where the new page begins.
      if (list.getBoundingClientRect().top < 0) list.scrollIntoView();
      turn(step);
    };
    const made = h("button", { "data-repeats": true, onclick }, face);
    return made;
  };
  const back = button(-1, [icon("M15 6l-6 6 6 6"), h("span", {}, t("parts.previous"))]);
  const next = button(1, [h("span", {}, t("parts.next")), icon("M9 6l6 6-6 6")]);
  const where = h("span", { class: "soft" });
  const element = h(
    "div",
    { class: "pager", role: "group", "aria-label": t("parts.pagesOf", { label }), hidden: true },
    back,
    where,
    next,
  );
  return {
    element,
    /** @param {number} page from 0 @param {boolean} more */
    show(page, more) {
      element.hidden = !page && !more;
      where.textContent = t("parts.page", { page: page + 1 });
      set(back, { "aria-disabled": !page });
      set(next, { "aria-disabled": !more });
    },
  };
}
