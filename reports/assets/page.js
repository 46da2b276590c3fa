// Steps through a diagram, and shows every client's state side by side. A figure gets its panel when
// it is first opened. reports/diagram/stepper.c describes the data. Text goes in only as text nodes.
"use strict";

const SVG = "http://www.w3.org/2000/svg";
const WEIGHTS = ["detail", "notable", "hook", "setback", "failure"];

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

// Cells by name and then seat, as they stand after a stop.
function stateAt(data, index) {
  const state = data.names.map(() => []);
  data.stops.slice(0, index + 1).forEach((stop, at) => {
    for (const [seat, name, text, hash, points] of stop.cells) {
      state[name][seat] = {text, hash, points, isNew: at === index && at > 0};
    }
  });
  return state;
}

// `cells` has a gap for each absent player.
function stateRow(name, cells) {
  const differs = new Set(cells.filter(Boolean).map(cell => cell.hash)).size > 1;
  return make("tr", differs ? "differs" : "", make("th", "", name), ...cells.map(
      cell => make("td", cell?.isNew ? "changed" : "", cell ? cell.text : "\u2013")));
}

// All of a player's lines in one picture.
function sketchOf(lines) {
  const strokes = lines.filter(line => line.points).map(({points}) => makeSvg("polyline", {points}));
  return {text: makeSvg("svg", {class: "sketch", viewBox: "0 0 84 84"}, ...strokes),
          hash: lines.map(line => line.hash).join()};
}

function stateTable(data, index) {
  const {standings} = data.stops[index];
  const state = stateAt(data, index);
  const bySeat = cellOf => standings.map((standing, seat) => standing === "absent" ? null : cellOf(seat));
  const drawn = state.filter(cells => cells.some(cell => cell.points !== undefined));
  const rows = data.names.map((name, i) => stateRow(name, bySeat(seat => state[i][seat])));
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

function describeStop(data, index) {
  const stop = data.stops[index];
  return [
    make("h5", "", `What each player has at ${stop.time} (step ${index + 1} of ${data.stops.length})`),
    stateTable(data, index),
    make("p", "hint", data.names.length > 0 ? "Shaded: the players disagree. Underlined: just changed. "
                                            : "No synced variable plays a part. ",
         data.partial ? "Further variables are left out. " : "", "Click any row of the diagram."),
    make("h5", "", stop.who ? `This step, on ${stop.who}` : "This step"),
    happenings(stop),
  ];
}

function addPanel(figure) {
  const data = JSON.parse(figure.querySelector("script").textContent);
  const rows = [...figure.querySelectorAll(".stop")];
  if (rows.length === 0) {
    return;
  }
  const back = make("button", "back", "\u2190 Back");
  const next = make("button", "next", "Next \u2192");
  const slider = Object.assign(make("input", ""), {type: "range", max: rows.length - 1, ariaLabel: "Step"});
  const view = make("div", "");
  const panel = make("div", "panel", make("div", "controls", back, slider, next), view);
  const veil = makeSvg("rect", {class: "veil", width: "100%", height: "100%"});
  let current = 0;

  function show(index) {
    rows[current].classList.remove("current");
    current = Math.max(0, Math.min(index, rows.length - 1));
    const row = rows[current];
    row.classList.add("current");
    veil.setAttribute("y", row.y.baseVal.value + row.height.baseVal.value + 2);
    veil.style.display = row.classList.contains("failure") || current === rows.length - 1 ? "none" : "";
    slider.value = current;
    back.disabled = current === 0;
    next.disabled = current === rows.length - 1;
    view.replaceChildren(...describeStop(data, current));
  }

  // Keeps the row in the window, and clear of a panel at its bottom.
  function follow(index) {
    show(index);
    const {top} = rows[current].getBoundingClientRect();
    const isBeside = panel.offsetLeft > figure.offsetLeft + 100;
    if (top < 0 || top > window.innerHeight * (isBeside ? 0.9 : 0.5)) {
      window.scrollBy(0, top - window.innerHeight * 0.4);
    }
  }

  back.onclick = () => follow(current - 1);
  next.onclick = () => follow(current + 1);
  slider.oninput = () => follow(Number(slider.value));
  rows.forEach((row, index) => row.onclick = () => show(index));
  rows[0].parentNode.append(veil);
  figure.append(panel);
  const failure = rows.findIndex(row => row.classList.contains("failure"));
  show(failure >= 0 ? failure : rows.length - 1);
}

function addPanels() {
  for (const figure of document.querySelectorAll("figure:not(.ready)")) {
    if (!figure.closest("details:not([open])")) {
      figure.classList.add("ready");
      addPanel(figure);
    }
  }
}

function openLinkedCard() {
  const target = document.querySelector(":target");
  target?.closest(".card")?.setAttribute("open", "");
  target?.closest(".finding")?.setAttribute("open", "");
  target?.scrollIntoView();
}

document.addEventListener("toggle", addPanels, true);
window.addEventListener("hashchange", openLinkedCard);
window.addEventListener("load", openLinkedCard);
addPanels();
