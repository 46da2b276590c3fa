// Uses a page as a reader would, and logs what it sees on lines that begin with "saw".
const saw = (what, value) => console.log(`saw ${what}: ${value}`);
const textsOf = (within, selector) => [...within.querySelectorAll(selector)].map(e => e.textContent);

function stepThrough(figure) {
  const [back, next] = figure.querySelectorAll("button");
  const states = new Set();
  const differences = new Set();
  const sketches = new Set();
  figure.querySelector(".stop").dispatchEvent(new MouseEvent("click"));
  for (let isLast = false; !isLast; next.click()) {
    isLast = next.disabled;
    states.add(figure.querySelector(".state tbody").innerHTML);
    figure.querySelectorAll(".differs").forEach(row => differences.add(textsOf(row, "th, td").join(" / ")));
    sketches.add([...figure.querySelectorAll(".state .sketch")].map(e => e.childElementCount).join());
  }
  back.click();
  return {states, differences, sketches, wentBack: !next.disabled};
}

// Words that run over each other, or off the picture.
function countCollisions(svg) {
  const frame = svg.getBoundingClientRect();
  const boxes = [...svg.querySelectorAll("text")].map(text => text.getBoundingClientRect());
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
                            Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 3;
  return boxes.filter((box, i) => box.right > frame.right || box.left < frame.left ||
                                  boxes.slice(0, i).some(other => overlap(box, other))).length;
}

document.querySelectorAll("details").forEach(details => details.open = true);
document.dispatchEvent(new Event("toggle"));
const figures = [...document.querySelectorAll("figure")];
const first = stepThrough(figures[0]);
saw("figures without a panel", figures.filter(figure => !figure.querySelector(".panel")).length);
saw("stepping change the state", first.states.size > 1 && first.wentBack);
first.differences.forEach(row => saw("a difference", row));
first.sketches.forEach(counts => saw("lines drawn", counts));
saw("collisions", figures.reduce((sum, figure) => sum + countCollisions(figure.querySelector("svg")), 0));
saw("requests", performance.getEntriesByType("resource").length);
saw("injected elements", document.querySelectorAll("img, u").length);
textsOf(document, ".wrong").slice(0, 1).forEach(text => saw("what goes wrong", text));
