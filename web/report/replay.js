// Plays back the runs that the page holds.

const SVG = "http://www.w3.org/2000/svg";
const SPEEDS = [1, 2, 5, 10, 30, 100];
/** The first speed is the slowest that shows the longest run in about this many seconds. */
const SHOWING_SECONDS = 60;
/** The bright end of a trail, as a share of the longest run. */
const TAIL_SHARE = 0.04;

/** @typedef {{t: number, x: number, y: number, jumped: boolean}} Sample */

/**
 * @typedef {object} Run
 * @property {SVGElement} element
 * @property {string} name
 * @property {string} group
 * @property {boolean} finished
 * @property {number[]} found When each target was found, or -1.
 * @property {Map<string, number[]>} turns By lock: the times at which its doors open or shut.
 * @property {Sample[]} samples
 * @property {number} duration
 * @property {SVGElement} past
 * @property {SVGElement} tail
 * @property {SVGElement} head
 */

/**
 * @template {Element} T
 * @param {Element} parent
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function part(parent, selector, type) {
  const found = parent.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`The report lacks ${selector}`);
  return found;
}

/**
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
function addShape(parent, tag, attributes) {
  const shape = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
  return parent.appendChild(shape);
}

/** @param {number} seconds */
function clock(seconds) {
  const whole = Math.floor(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/**
 * @param {SVGElement} element
 * @param {number} radius Of the dot that shows the player, in the map's units.
 * @returns {Run}
 */
function readRun(element, radius) {
  const { name = "", group = "", finished, found = "", samples: packed = "" } = element.dataset;
  const numbers = packed.split(" ").map(Number);
  const jumps = new Set(element.dataset.jumps?.split(" "));
  const samples = [];
  for (let i = 0; i < numbers.length; i += 3) {
    samples.push({ t: numbers[i], x: numbers[i + 1], y: numbers[i + 2], jumped: jumps.has(String(i / 3)) });
  }
  const turns = new Map();
  for (const [, lock, time] of element.dataset.turns?.matchAll(/(\d+):(\S+)/g) ?? []) turns.set(lock, [...(turns.get(lock) ?? []), Number(time)]);
  addShape(element, "title", {}).textContent = `${name} (${group})`;
  return {
    element,
    name,
    group,
    finished: finished === "1",
    found: found.split(" ").map(Number),
    turns,
    samples,
    duration: samples[samples.length - 1].t,
    past: addShape(element, "path", { class: "trail past" }),
    tail: addShape(element, "path", { class: "trail" }),
    head: addShape(element, "circle", { r: String(radius) }),
  };
}

/** @param {Sample[]} samples */
function trail(samples) {
  return samples.map(({ x, y, jumped }, i) => `${i === 0 || jumped ? "M" : "L"}${x},${y}`).join("");
}

/**
 * @param {Run} run
 * @param {number} time
 * @param {number} tailSeconds
 */
function drawRun(run, time, tailSeconds) {
  const walked = run.samples.filter((sample) => sample.t <= time);
  const last = walked[walked.length - 1];
  const next = run.samples[walked.length] ?? last;
  const share = next.t > last.t && !next.jumped ? (time - last.t) / (next.t - last.t) : 0;
  const now = { t: time, x: last.x + (next.x - last.x) * share, y: last.y + (next.y - last.y) * share };
  walked.push({ ...now, jumped: false });
  const recent = walked.findIndex((sample) => sample.t >= time - tailSeconds);
  run.past.setAttribute("d", trail(walked));
  run.tail.setAttribute("d", trail(walked.slice(Math.max(recent - 1, 0))));
  run.head.setAttribute("cx", String(now.x));
  run.head.setAttribute("cy", String(now.y));
}

/** One map, with a menu of the runs to show on it. */
class Stage {
  /** @param {Element} figure */
  constructor(figure) {
    const map = part(figure, "svg.map", SVGSVGElement);
    const { width, height } = map.viewBox.baseVal;
    const elements = /** @type {NodeListOf<SVGElement>} */ (map.querySelectorAll(".run"));
    // A sheet of plans grows downwards with its storeys.
    const radius = map.classList.contains("plans") ? width / 90 : Math.max(width, height) / 75;
    this.runs = [...elements].map((element) => readRun(element, radius));
    this.map = map;
    this.storeys = map.dataset.storeys?.split(",").map((box) => box.split(" ").map(Number)) ?? [];
    /** @type {number[] | undefined} */
    this.followed = undefined;
    this.locks = new Set(this.runs.flatMap((run) => [...run.turns.keys()]));
    this.openAtFirst = new Set(/** @type {HTMLElement} */ (figure).dataset.open?.split(" "));
    this.targets = [...map.querySelectorAll(".target")];
    this.status = part(figure, ".status", HTMLElement);
    this.menu = part(figure, "select", HTMLSelectElement);

    /** @type {Run[][]} */
    this.choices = [];
    this.offer("all", `${this.runs.length} together`, this.runs);
    const groups = new Set(this.runs.map((run) => run.group));
    for (const group of groups.size > 1 ? groups : []) {
      this.offer(`group ${group}`, group, this.runs.filter((run) => run.group === group));
    }
    for (const run of this.runs) this.offer(`run ${run.element.dataset.number}`, `${run.name} (${clock(run.duration)})`, [run]);
  }

  /**
   * @param {string} key The same for the same runs on another map.
   * @param {string} label
   * @param {Run[]} runs
   */
  offer(key, label, runs) {
    this.choices.push(runs);
    this.menu.add(new Option(label, key));
  }

  /** @param {string} key Of a choice that it may lack. */
  choose(key) {
    if ([...this.menu.options].some((option) => option.value === key)) this.menu.value = key;
  }

  /**
   * On a sheet of several plans one player is hard to find, so the map zooms to each storey that they come to.
   * @param {Run} run
   */
  follow({ head }) {
    const [x, y] = ["cx", "cy"].map((name) => Number(head.getAttribute(name)));
    const storey = this.storeys.find(([left, top, right, bottom]) => x >= left - 1 && x <= right + 1 && y >= top - 1 && y <= bottom + 1);
    if (storey && storey !== this.followed) this.map.dispatchEvent(new CustomEvent("frame", { detail: storey }));
    this.followed = storey ?? this.followed;
  }

  get shown() {
    return this.choices[this.menu.selectedIndex];
  }

  /**
   * @param {number} time
   * @param {number} tailSeconds
   */
  draw(time, tailSeconds) {
    const shown = this.shown;
    for (const run of this.runs) run.element.style.display = shown.includes(run) ? "" : "none";
    for (const run of shown) drawRun(run, time, shown.length > 1 ? tailSeconds : Infinity);
    this.targets.forEach((target, i) => {
      const found = shown.every((run) => run.found[i] >= 0 && run.found[i] <= time);
      target.classList.toggle("found", found);
    });
    // A door fades with the share of the runs in which it is open.
    for (const lock of this.locks) {
      const turned = shown.filter((run) => (run.turns.get(lock) ?? []).filter((at) => at <= time).length % 2).length / shown.length;
      const [name, opacity] = [`--shut-${lock}`, (1 - 0.85 * (this.openAtFirst.has(lock) ? 1 - turned : turned)).toFixed(2)];
      if (this.map.style.getPropertyValue(name) !== opacity) this.map.style.setProperty(name, opacity);
    }
    if (shown.length === 1 && this.runs.length > 1) this.follow(shown[0]);
    else if (this.followed) this.map.dispatchEvent(new CustomEvent("frame", { detail: [0, 0, 1e9, 1e9] }));
    if (shown.length > 1) this.followed = undefined;
    const finished = shown.filter((run) => run.finished && run.duration <= time).length;
    this.status.textContent = `${finished} of ${shown.length} finished`;
  }
}

/**
 * Says which finding is being watched, with a way back to it.
 * @param {HTMLElement} caption
 * @param {HTMLElement} link The finding's.
 * @param {() => void} pause
 */
function describe(caption, link, pause) {
  const item = link.closest("li") ?? link;
  const back = Object.assign(document.createElement("button"), { type: "button", className: "watch", textContent: "Back to the findings" });
  back.addEventListener("click", () => {
    pause();
    item.scrollIntoView({ block: "center" });
    link.focus({ preventScroll: true });
  });
  const [letter, sentence] = [".letter", ".sentence"].map((selector) => part(item, selector, HTMLElement).cloneNode(true));
  caption.replaceChildren(letter, sentence, ` Here is ${link.dataset.run}, from ${clock(Number(link.dataset.time))}. `, back);
  caption.hidden = false;
}

/** @param {Element} root */
function startPlayer(root) {
  const button = part(root, ".controls button", HTMLButtonElement);
  const slider = part(root, "input", HTMLInputElement);
  const readout = part(root, "output", HTMLOutputElement);
  const speed = part(root, ".speed", HTMLSelectElement);
  const caption = part(root, ".watching", HTMLElement);
  const stages = [...root.querySelectorAll(".stage")].map((figure) => new Stage(figure));
  let time = 0;
  let longest = 0;
  let frame = 0;

  /** @param {number} to */
  function seek(to) {
    longest = Math.max(...stages.flatMap((stage) => stage.shown.map((run) => run.duration)));
    time = Math.min(Math.max(to, 0), longest);
    slider.max = String(longest);
    slider.value = String(time);
    readout.value = `${clock(time)} / ${clock(longest)}`;
    for (const stage of stages) stage.draw(time, longest * TAIL_SHARE);
  }

  function pause() {
    cancelAnimationFrame(frame);
    frame = 0;
    button.textContent = "Play";
  }

  /** @param {number} before Milliseconds, on the clock of animation frames. */
  function playFrom(before) {
    button.textContent = "Pause";
    frame = requestAnimationFrame((now) => {
      seek(time + (Math.max(now - before, 0) / 1000) * Number(speed.value));
      if (time < longest) playFrom(now);
      else pause();
    });
  }

  button.addEventListener("click", () => {
    if (frame) {
      pause();
      return;
    }
    if (time >= longest) seek(0);
    playFrom(performance.now());
  });
  // The browser rounds a slider's value, so its far end is taken to mean the very end.
  slider.addEventListener("input", () => seek(Number(slider.value) * (1 + 1e-9)));
  // Two versions of a level are played by the same bots, so a choice on one is a choice on both.
  for (const stage of stages) {
    stage.menu.addEventListener("change", () => {
      for (const other of root.classList.contains("paired") ? stages : []) other.choose(stage.menu.value);
      dismiss();
      seek(time);
    });
  }

  function dismiss() {
    caption.hidden = true;
    root.querySelector(".finding")?.remove();
  }

  // A finding's link shows its run alone, from just before the moment in question.
  const links = root.parentElement?.querySelectorAll(".findings button.watch") ?? [];
  for (const [index, link] of [.../** @type {Iterable<HTMLElement>} */ (links)].entries()) {
    link.addEventListener("click", () => {
      const stage = stages[stages.length - 1];
      stage.choose(`run ${stage.runs.find((run) => run.name === link.dataset.run)?.element.dataset.number}`);
      dismiss();
      describe(caption, link, pause);
      stage.map.append(link.closest(".pair")?.querySelectorAll(".finding")[index].cloneNode(true) ?? "");
      pause();
      seek(Number(link.dataset.time));
      speed.selectedIndex = Math.min(speed.selectedIndex, 2);
      root.scrollIntoView({ block: "start" });
      button.focus({ preventScroll: true });
      playFrom(performance.now());
    });
  }

  // A little way in, so that the page shows players under way before anything is pressed.
  const durations = stages.flatMap((stage) => stage.runs.map((run) => run.duration));
  seek(durations.sort((a, b) => a - b)[Math.floor(durations.length / 2)] / 4);
  const first = SPEEDS.find((factor) => longest / factor <= SHOWING_SECONDS) ?? Math.max(...SPEEDS);
  for (const factor of SPEEDS) speed.add(new Option(`${factor}×`, String(factor), false, factor === first));
}

document.querySelectorAll(".replay").forEach(startPlayer);
