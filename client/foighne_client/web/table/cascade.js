// The winning cascade: cards leap from the foundations and bounce away, leaving trails.

import { h } from "../shell/dom.js";
import { FOUNDATIONS } from "./layout.js";
import { animationScale } from "./sprite.js";

/** @import { Sprite } from "./sprite.js" */

const LEAP_MS = 170;
const STEP_MS = 16;
const FADE_MS = 900;

/**
 * Draws on a canvas over `host`. Ends by itself, at any press or resize, or on `signal`.
 * @param {import("./table.js").Table} table
 * @param {HTMLElement} host
 * @param {AbortSignal} signal
 */
export function cascade(table, host, signal) {
  const { width, height } = host.getBoundingClientRect();
  const { w, h: tall } = table.geometry;
  const scale = Math.min(devicePixelRatio, 2);
  const canvas = h("canvas", {
    class: "cascade",
    width: width * scale,
    height: height * scale,
    "aria-hidden": true,
  });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(scale, scale);
  host.append(canvas);

  const waiting = FOUNDATIONS.flatMap((pile) => table.pile(pile)).sort(
    (a, b) => a.spot.index - b.spot.index,
  );
  /** @type {{image: HTMLCanvasElement, x: number, y: number, dx: number, dy: number}[]} */
  let flying = [];
  const gravity = height / 1500;
  const began = performance.now();
  let [time, leaps, over] = [0, 0, false];

  /** @param {Sprite} sprite */
  function leap(sprite) {
    const { x, y } = sprite.art.getBoundingClientRect();
    const leftwards = Math.random() < (x + w / 2) / width;
    const dx = (leftwards ? -1 : 1) * (width / 420 + 1) * (0.8 + Math.random() * 1.4);
    flying.push({
      image: rasterise(sprite, w * scale, tall * scale),
      x,
      y,
      dx,
      dy: -gravity * Math.random() * 16,
    });
    table.highlight(
      "flown",
      table.sprites.filter((each) => !waiting.includes(each)).map(({ art }) => art),
    );
  }

  /** @param {number} now */
  function frame(now) {
    if (over) return;
    const due = (now - began) / Math.max(animationScale(), 0.5);
    // Run at most four steps a frame, so that a hidden tab or a slow machine skips ahead.
    for (time = Math.max(time, due - 4 * STEP_MS); time < due; time += STEP_MS) {
      const next = leaps++ % Math.round(LEAP_MS / STEP_MS) === 0 && waiting.pop();
      if (next) leap(next);
      for (const card of flying) {
        card.dy += gravity;
        card.x += card.dx;
        card.y = Math.min(card.y + card.dy, height - tall);
        if (card.y === height - tall) card.dy *= -0.76;
        context.drawImage(card.image, card.x, card.y, w, tall);
      }
      flying = flying.filter(({ x }) => x > -w && x < width);
    }
    if (flying.length || waiting.length) requestAnimationFrame(frame);
    else end();
  }

  async function end() {
    if (over) return;
    over = true;
    table.highlight("flown", []);
    await canvas.animate({ opacity: [1, 0] }, waiting.length ? 150 : FADE_MS).finished;
    canvas.remove();
  }

  for (const type of ["pointerdown", "keydown", "resize"])
    addEventListener(type, end, { signal, once: true });
  signal.addEventListener("abort", end);
  requestAnimationFrame(frame);
}

/** Copies a card's SVG face to a canvas, which is cheap to draw many times. @param {Sprite} sprite @param {number} width @param {number} height */
function rasterise({ art }, width, height) {
  const canvas = h("canvas", { width: Math.round(width), height: Math.round(height) });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const outline = new Path2D();
  // Safari 15 has no `roundRect`, so the corners are drawn as arcs, clockwise from the top right.
  const [right, bottom, radius] = [canvas.width, canvas.height, width * 0.08];
  outline.moveTo(radius, 0);
  outline.arcTo(right, 0, right, bottom, radius);
  outline.arcTo(right, bottom, 0, bottom, radius);
  outline.arcTo(0, bottom, 0, 0, radius);
  outline.arcTo(0, 0, right, 0, radius);
  context.clip(outline);
  context.fillStyle = getComputedStyle(art).backgroundColor;
  context.fill(outline);
  context.strokeStyle = "#6b6a60";
  context.lineWidth = 2;
  context.stroke(outline);
  context.lineCap = context.lineJoin = "round";
  const zoom = new DOMMatrix().scale(width / art.offsetWidth);
  for (const path of art.querySelectorAll("path")) {
    const { fill, stroke, strokeWidth, display } = getComputedStyle(path);
    const matrix = path.getCTM();
    if (display === "none" || !matrix) continue;
    const shape = new Path2D(path.getAttribute("d") ?? "");
    context.setTransform(zoom.multiply(matrix));
    Object.assign(context, {
      fillStyle: fill,
      strokeStyle: stroke,
      lineWidth: Number.parseFloat(strokeWidth),
    });
    if (fill !== "none") context.fill(shape);
    if (stroke !== "none") context.stroke(shape);
  }
  return canvas;
}
