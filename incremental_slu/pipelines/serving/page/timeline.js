// The last seconds on one axis: the sound, its words, P(end), and each result and commit.

import { latency } from "./requests.js";

const PIXELS_A_SECOND = 95;
const KEPT = 30; // seconds
const SOUND = 28, WORDS = 70, CURVE_TOP = 100, CURVE_FOOT = 140, LABELS = 160; // pixels down

export class Timeline {
  #canvas;
  #now = 0;
  #drawing = false;
  #levels = [];
  #words = [];
  #ends = [];
  #marks = [];

  constructor(canvas) {
    this.#canvas = canvas;
    new ResizeObserver(() => this.#redraw()).observe(canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.#redraw());
  }

  clear() {
    [this.#now, this.#levels, this.#words, this.#ends, this.#marks] = [0, [], [], [], []];
    this.#redraw();
  }

  hear(samples, now) {
    const peak = samples.reduce((most, x) => Math.max(most, Math.abs(x)), 0);
    this.#levels.push({ time: now, height: Math.sqrt(peak / 32768) });
    this.#now = now;
    for (const list of [this.#levels, this.#words, this.#ends, this.#marks]) {
      while (list[0]?.time < now - KEPT) list.shift();
    }
    this.#redraw();
  }

  show(event, now) {
    const kind = event.event;
    if (kind === "add") this.#words.push({ ...event, time: event.start });
    if (kind === "revoke") this.#words.pop();
    if (kind === "guess") this.#ends.push({ time: now, value: event.complete });
    if (kind === "commit" || kind === "turn_end") this.#ends.push({ time: now, value: 0 });
    const result = this.#marks.findLast(({ request }) => request === event.request);
    if (result && kind === "retract") result.kind = "retract";
    if (result && kind === "commit") result.end = event.end;
    if (kind === "result" || kind === "commit") this.#marks.push({ ...event, kind, time: now });
    this.#redraw();
  }

  #redraw() {
    if (this.#drawing) return;
    this.#drawing = true;
    requestAnimationFrame(() => {
      this.#drawing = false;
      this.#draw();
    });
  }

  #draw() {
    const canvas = this.#canvas, { clientWidth: width, clientHeight: height } = canvas;
    canvas.width = width * devicePixelRatio;
    canvas.height = height * devicePixelRatio;
    const pen = canvas.getContext("2d"), style = getComputedStyle(canvas);
    const use = (name) => (pen.fillStyle = pen.strokeStyle = style.getPropertyValue(`--${name}`));
    const first = Math.max(0, this.#now - width / PIXELS_A_SECOND);
    const x = (time) => (time - first) * PIXELS_A_SECOND;
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = "12px system-ui, sans-serif";

    for (let second = Math.ceil(first); x(second) < width - 30; second++) {
      use("line");
      pen.fillRect(x(second), 0, 1, CURVE_FOOT);
      use("faint");
      pen.fillText(`${second} s`, x(second), height - 4);
    }
    for (const level of this.#levels) {
      pen.fillRect(x(level.time), SOUND * (1 - level.height), 1, 2 * SOUND * level.height);
    }

    use("ink");
    for (const { word, start, end, index } of this.#words) {
      const y = WORDS + 15 * (index % 2);
      pen.fillText(word, x(start), y);
      pen.fillRect(x(start), y + 3, x(end) - x(start) - 1, 1);
    }

    use("complete");
    pen.lineWidth = 2;
    pen.beginPath();
    let y = CURVE_FOOT;
    pen.moveTo(0, y);
    for (const { time, value } of this.#ends) {
      pen.lineTo(x(time), y);
      pen.lineTo(x(time), (y = CURVE_FOOT - value * (CURVE_FOOT - CURVE_TOP)));
    }
    pen.lineTo(x(this.#now), y);
    pen.stroke();

    pen.textAlign = "right";
    for (const mark of this.#marks) {
      const y = LABELS + 17 * (mark.kind === "commit");
      use(mark.kind);
      pen.fillRect(x(mark.time), 0, 1.5, y + 2);
      const name = mark.kind === "commit" ? (mark.intent ?? "no request") : "result";
      if (mark.kind !== "retract") pen.fillText(`${name} ${latency(mark, mark.time)}`, x(mark.time) - 4, y);
    }
  }
}
