// Steps through diagrams, copies scenarios, follows links into folded cards, and unfolds the page for
// printing. A figure gets its controls when it is first opened. reports/diagram/stepper.c describes
// its data. Text goes in only as text nodes.
"use strict";

const SVG = "http://www.w3.org/2000/svg";
const WEIGHTS = ["detail", "notable", "hook", "setback", "failure"];
const LONG_ARRAY = 16;
const FEW_VARIABLES = 8; // With more, those that never change are not shown.

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

function makeSvg(tag, attributes, ...children) {
  const element = document.createElementNS(SVG, tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  element.append(...children);
  return element;
}

// Every player's variables.

// Cells by name and then seat, as they stand after a stop. One that has just changed has `before`.
function stateAt(data, index) {
  const state = data.names.map(() => []);
  [{cells: data.start}, ...data.stops.slice(0, index + 1)].forEach((stop, at) => {
    for (const [seat, name, value, hash, points] of stop.cells) {
      const earlier = state[name][seat];
      const isNew = at === index + 1 && earlier !== undefined && earlier.hash !== hash;
      state[name][seat] = {value, hash, points, before: isNew ? earlier.value : undefined};
    }
  });
  return state;
}

// In an array, only the elements concerned are marked. In a long one they could be missed.
function valueOf(cell, rivals) {
  if (!Array.isArray(cell.value)) {
    return [make("span", cell.before !== undefined ? "changed" : "", cell.value)];
  }
  const differsAt = i => rivals.some(rival => rival.value[i] !== cell.value[i]);
  const elements = cell.value.flatMap((text, i) => {
    const element = make(differsAt(i) ? "mark" : "span", cell.before && cell.before[i] !== text ? "changed" : "", text);
    element.title = `[${i}]`;
    return i > 0 ? [", ", element] : [element];
  });
  const first = cell.value.length > LONG_ARRAY ? cell.value.findIndex((_, i) => differsAt(i)) : -1;
  const where = first >= 0 ? [make("small", "where", `first differs at [${first}]: ${cell.value[first]} `)] : [];
  return [...where, "[", ...elements, "]"];
}

// `cells` has a gap for each absent player.
function stateRow(name, cells, isNamed) {
  const present = cells.filter(Boolean);
  const differs = new Set(present.map(cell => cell.hash)).size > 1;
  return make("tr", `${differs ? "differs" : ""} ${isNamed ? "named" : ""}`, make("th", "", name),
              ...cells.map(cell => make("td", "", ...(cell ? valueOf(cell, present) : ["\u2013"]))));
}

// All of a player's lines in one picture.
function sketchOf(lines) {
  const strokes = lines.filter(line => line.points).map(({points}) => makeSvg("polyline", {points}));
  return {value: makeSvg("svg", {class: "sketch", viewBox: "0 0 84 84"}, ...strokes),
          hash: lines.map(line => line.hash).join()};
}

function stateTable(data, index) {
  const {standings} = data.stops[index];
  const state = stateAt(data, index);
  const bySeat = cellOf => standings.map((standing, seat) => standing === "absent" ? null : cellOf(seat));
  const drawn = state.filter(cells => cells.some(cell => cell.points !== undefined));
  const objects = new Map();
  data.names.forEach(([object, name], i) => {
    const row = stateRow(name, bySeat(seat => state[i][seat]), i < data.named);
    if (i < data.changing || data.names.length <= FEW_VARIABLES || row.classList.contains("differs")) {
      objects.set(object, [...objects.get(object) ?? [], row]);
    }
  });
  const heading = object => make("tr", "object", Object.assign(make("th", "", object), {colSpan: standings.length + 1}));
  const rows = [...objects].flatMap(([object, rows]) => object ? [heading(object), ...rows] : rows);
  if (drawn.length > 0) {
    rows.unshift(stateRow("sees", bySeat(seat => sketchOf(drawn.flatMap(cells => cells[seat] ?? [])))));
  }
  const heads = data.players.map((name, seat) => make("th", "", name, " ", make("small", "", standings[seat])));
  return make("table", "state", make("thead", "", make("tr", "", make("th", ""), ...heads)),
              make("tbody", "", ...rows));
}

function happenings(stop) {
  return make("div", "happened", ...stop.lines.map(([depth, weight, text]) => {
    const line = make("div", WEIGHTS[weight], text);
    line.style.paddingLeft = `${Math.min(depth, 8)}em`;
    return line;
  }));
}

function leftOut({partial, changing, names}) {
  if (partial && changing === names.length) {
    return "Further variables are left out.";
  }
  return changing < names.length && names.length > FEW_VARIABLES ? "Variables that never change are left out." : "";
}

function describeStop(data, index) {
  const stop = data.stops[index];
  return [
    make("h5", "", stop.who ? `At ${stop.time}, on ${stop.who}` : `At ${stop.time}`),
    happenings(stop),
    make("h5", "", "What each player then has"),
    stateTable(data, index),
    make("p", "hint", data.names.length > 0 ? "Shaded: the players disagree. Underlined: just changed. "
                                            : "No synced variable plays a part. ",
         data.named > 0 ? "Bold: what the failure is about. " : "",
         leftOut(data)),
  ];
}

// Stepping. The diagram scrolls within its sheet and the page stays still, so the buttons above the
// sheet and the lanes' names at its top never move.

const steppers = new Map(); // By figure.

class Stepper {
  constructor(figure, rows) {
    this.data = JSON.parse(figure.querySelector("script").textContent);
    this.rows = rows;
    this.sheet = figure.querySelector(".sheet");
    this.current = 0;
    this.last = rows.length - 1;
    this.failure = rows.findIndex(row => row.classList.contains("failure"));
    this.veil = makeSvg("rect", {class: "veil", width: "100%", height: "100%"});
    this.panel = make("div", "panel");
    rows.forEach((row, index) => row.onclick = () => this.show(index));
    rows[0].parentNode.append(this.veil);
    this.sheet.before(this.makeControls());
    this.sheet.after(this.panel);
    this.show(0);
    this.veil.style.display = "none"; // Until the reader begins, it can be read whole.
  }

  makeControls() {
    const button = (className, label, target) =>
      Object.assign(make("button", className, label), {onclick: () => this.goTo(target())});
    this.back = button("back", "\u2190 Back", () => this.current - 1);
    this.next = button("next", "Next \u2192", () => this.current + 1);
    this.slider = Object.assign(make("input", ""), {type: "range", max: this.last, ariaLabel: "Step"});
    this.slider.oninput = () => this.goTo(Number(this.slider.value));
    this.place = Object.assign(make("span", "place"), {ariaLive: "polite"});
    const end = button("end", this.failure >= 0 ? "Failure" : "End", () => this.end());
    return make("div", "controls", this.back, this.next, end, this.slider, this.place,
                make("span", "hint", "Or use the left and right arrow keys, or click a row."));
  }

  end() {
    return this.failure >= 0 ? this.failure : this.last;
  }

  show(index) {
    this.rows[this.current].classList.remove("current");
    this.current = Math.max(0, Math.min(index, this.last));
    const row = this.rows[this.current];
    row.classList.add("current");
    this.veil.setAttribute("y", row.y.baseVal.value + row.height.baseVal.value + 2);
    this.veil.style.display = this.current === this.failure || this.current === this.last ? "none" : "";
    this.slider.value = this.current;
    // A disabled button would lose the focus, and the arrow keys with it.
    this.back.ariaDisabled = this.current === 0;
    this.next.ariaDisabled = this.current === this.last;
    this.place.textContent = `${this.current + 1} of ${this.rows.length}`;
    this.panel.replaceChildren(...describeStop(this.data, this.current));
  }

  // Also brings the row into the part of the sheet that is in the window.
  goTo(index) {
    this.show(index);
    const row = this.rows[this.current].getBoundingClientRect();
    const top = Math.max(this.sheet.querySelector(".heads").getBoundingClientRect().bottom, 0);
    const bottom = Math.min(this.sheet.getBoundingClientRect().bottom, window.innerHeight);
    if (row.top < top || row.bottom > bottom - 8) {
      this.sheet.scrollTop += row.top - (top + Math.max(bottom - top - row.height, 0) / 2);
    }
  }
}

function addSteppers() {
  for (const figure of document.querySelectorAll("figure:not(.ready)")) {
    if (!figure.closest("details:not([open])")) {
      const rows = [...figure.querySelectorAll(".stop")];
      figure.classList.add("ready");
      if (rows.length > 0) {
        steppers.set(figure, new Stepper(figure, rows));
      }
    }
  }
}

// The figure that the reader is working in, or else the one that fills most of the window.
function figureInUse() {
  const shownHeight = figure => {
    const {top, bottom} = figure.getBoundingClientRect();
    return figure.closest("details:not([open])") ? 0 : Math.min(bottom, window.innerHeight) - Math.max(top, 0);
  };
  const shown = [...steppers.keys()].filter(figure => shownHeight(figure) > 0);
  return shown.find(figure => figure.contains(document.activeElement)) ??
         shown.sort((a, b) => shownHeight(b) - shownHeight(a))[0];
}

function stepByKey(event) {
  const step = {ArrowLeft: -1, ArrowRight: 1}[event.key];
  const isPlain = !(event.altKey || event.ctrlKey || event.metaKey || event.shiftKey);
  const stepper = step && isPlain && steppers.get(figureInUse());
  if (stepper) {
    event.preventDefault();
    stepper.goTo(stepper.current + step);
  }
}

// Copying.

// A page that is not served securely has no clipboard object.
async function copy(source) {
  try {
    await navigator.clipboard.writeText(source.textContent);
    return true;
  } catch {
    getSelection().selectAllChildren(source);
    return document.execCommand("copy");
  }
}

function addCopyButton(source) {
  const button = make("button", "copy", "Copy");
  button.onclick = async () => {
    button.textContent = await copy(source) ? "Copied" : "Press Ctrl+C";
    setTimeout(() => button.textContent = "Copy", 2000);
  };
  const frame = make("div", "copier");
  source.replaceWith(frame);
  frame.append(button, source);
}

// Links. One to something that this report lacks leads to what it was part of: a finding's to its
// subject, and then to its rule.

function followLink() {
  const parts = location.hash.slice(1).split(".");
  let target = null;
  for (; !target && parts.length > 0; parts.pop()) {
    target = document.getElementById(parts.join("."));
  }
  document.querySelector(".linked")?.classList.remove("linked");
  for (let fold = target?.closest("details"); fold; fold = fold.parentElement.closest("details")) {
    fold.open = true;
  }
  addSteppers(); // They take room, perhaps above the target.
  target?.classList.add("linked");
  target?.scrollIntoView();
}

// Printing. Paper cannot be unfolded or stepped through, so it gets everything, at the failure.

const STRIP_HEIGHT = 200;
let afterPrinting = [];

function stripOf(picture, top, bottom) {
  const isElsewhere = element => element.matches("text") &&
                                 !(element.getAttribute("y") > top && element.getAttribute("y") <= bottom);
  const parts = [...picture.children].filter(element => !isElsewhere(element));
  const viewBox = `0 ${top} ${picture.viewBox.baseVal.width} ${bottom - top}`;
  return make("tr", "", make("td", "", makeSvg("svg", {class: "diagram", viewBox}, ...parts.map(part => part.cloneNode(true)))));
}

// A picture cannot be broken between its rows, but a table can, and repeats its head on each page.
function cutIntoStrips({sheet, rows}) {
  const picture = sheet.querySelector(".rows");
  const cuts = [0];
  rows.map(row => row.y.baseVal.value - 1).forEach(top => top > cuts.at(-1) + STRIP_HEIGHT && cuts.push(top));
  const strips = cuts.map((top, i) => stripOf(picture, top, cuts[i + 1] ?? picture.viewBox.baseVal.height));
  const names = [...sheet.querySelectorAll(".head text")].map(text => {
    const name = make("b", "", text.textContent);
    name.style.left = `${100 * text.getAttribute("x") / picture.viewBox.baseVal.width}%`;
    return name;
  });
  const head = make("thead", "", make("tr", "", make("th", "", make("div", "", ...names))));
  return make("table", "strips", head, make("tbody", "", ...strips));
}

function unfoldForPrinting() {
  const folded = [...document.querySelectorAll("details:not([open])")];
  folded.forEach(fold => fold.open = true);
  addSteppers();
  afterPrinting.push(() => folded.forEach(fold => fold.open = false));
  for (const stepper of steppers.values()) {
    const {current} = stepper;
    const {display} = stepper.veil.style;
    stepper.show(stepper.end());
    const strips = cutIntoStrips(stepper);
    stepper.sheet.after(strips);
    afterPrinting.unshift(() => {
      strips.remove();
      stepper.show(current);
      stepper.veil.style.display = display;
    });
  }
}

function foldAfterPrinting() {
  afterPrinting.forEach(undo => undo());
  afterPrinting = [];
}

document.querySelectorAll(".copyable").forEach(addCopyButton);
document.addEventListener("toggle", addSteppers, true);
document.addEventListener("keydown", stepByKey);
// A link to where the page already is changes no hash.
document.addEventListener("click", event => event.target.closest("a")?.hash === location.hash && followLink());
window.addEventListener("hashchange", followLink);
window.addEventListener("load", followLink);
window.addEventListener("beforeprint", unfoldForPrinting);
window.addEventListener("afterprint", foldAfterPrinting);
addSteppers();
