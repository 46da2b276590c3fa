// node drive.js PAGE JOB...: uses a page in Chromium as a reader would. Each job asserts what holds of
// every page, and prints what depends on this one on lines that begin with "saw".
"use strict";
const assert = require("assert/strict");
const fs = require("fs");
const {withBrowser} = require("./chromium.js");

const PHONE = {width: 360, height: 740};
const saw = (what, value) => console.log(`saw ${what}: ${value}`);

// These run in the page.

function unfold() {
  document.querySelectorAll("details").forEach(details => details.open = true);
  document.dispatchEvent(new Event("toggle"));
}

function viewOfFirstFigure() {
  const figure = document.querySelector("figure");
  const box = selector => figure.querySelector(selector).getBoundingClientRect();
  const all = selector => [...figure.querySelectorAll(selector)];
  const row = box(".current");
  return {
    step: all(".stop").indexOf(figure.querySelector(".current")),
    steps: all(".stop").length,
    fixtures: [".back", ".next", ".heads"].map(selector => [box(selector).x, box(selector).y]),
    rowIsInView: row.bottom > box(".heads").bottom && row.top < Math.min(box(".sheet").bottom, innerHeight),
    state: figure.querySelector(".state tbody").innerHTML,
    differences: all(".differs").map(row => [...row.children].map(cell => cell.textContent).join(" / ")),
    marked: all("mark").map(mark => mark.title).join(""),
    sketches: all(".state .sketch").map(sketch => sketch.childElementCount).join(),
  };
}

// Words that run over each other, or off the picture.
function countCollisions() {
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
                            Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 3;
  return [...document.querySelectorAll(".sheet svg")].flatMap(svg => {
    const frame = svg.getBoundingClientRect();
    const boxes = [...svg.querySelectorAll("text")].map(text => text.getBoundingClientRect());
    return boxes.filter((box, i) => box.right > frame.right || box.left < frame.left ||
                                    boxes.slice(0, i).some(other => overlap(box, other)));
  }).length;
}

function wordsOnFirstScreen() {
  return [...document.querySelectorAll("header :is(h1, h2, p, li, .meter)")]
      .filter(element => element.getBoundingClientRect().bottom <= innerHeight)
      .map(element => element.innerText.replace(/\s+/g, " "));
}

function landing() {
  const target = document.querySelector(".linked");
  const title = target.querySelector(".title, th, h2") ?? target.nextElementSibling; // Or a line of code.
  const {left, top, height} = title.getClientRects()[0];
  return {id: target.id, title: title.textContent, isOpen: target.open ?? true,
          isSeen: title.contains(document.elementFromPoint(left + 2, top + height / 2))};
}

// The mouse never moves, so it reaches the end only if the button does not either.
async function stepThrough(browser) {
  await browser.click("figure .back");
  await browser.run(() => scrollBy(0, document.querySelector("figure .controls").getBoundingClientRect().top - 10));
  const views = [await browser.run(viewOfFirstFigure)];
  const [x, y] = views[0].fixtures[1];
  assert.equal(views[0].step, 0, "stepping starts at the beginning");
  for (let step = 1; step < views[0].steps; step++) {
    await browser.clickAt({x: x + 10, y: y + 10});
    views.push(await browser.run(viewOfFirstFigure));
    assert.equal(views[step].step, step);
    assert.deepEqual(views[step].fixtures, views[0].fixtures, "the buttons and lane names stay in place");
    assert.ok(views[step].rowIsInView, `step ${step} is in view`);
  }
  return views;
}

const jobs = {
  async open(browser, page) {
    await browser.open(page);
    saw("the tab", await browser.run(() => document.title));
    (await browser.run(wordsOnFirstScreen)).forEach(words => saw("at first", words));
    await browser.run(unfold);
    const count = selector => browser.run(selector => document.querySelectorAll(selector).length, selector);
    assert.equal(await count("figure .panel"), await count("figure"));
    assert.equal(await count("img, u"), 0, "no text became an element");
    assert.equal(await browser.run(countCollisions), 0);
    assert.equal(await browser.run(() => performance.getEntriesByType("resource").length), 0);
  },

  async step(browser, page) {
    await browser.open(page);
    await browser.run(unfold);
    const views = await stepThrough(browser);
    assert.ok(new Set(views.map(view => view.state)).size > 1, "stepping changes the state");
    new Set(views.flatMap(view => view.differences)).forEach(row => saw("a difference", row));
    new Set(views.map(view => view.sketches)).forEach(counts => saw("lines drawn", counts));
    saw("marked at the end", views.at(-1).marked);
    await browser.run(() => document.activeElement.blur());
    for (const [key, fromEnd] of [["ArrowLeft", 2], ["ArrowRight", 1], ["ArrowRight", 1]]) {
      await browser.press(key);
      assert.equal((await browser.run(viewOfFirstFigure)).step, views.length - fromEnd, key);
    }
  },

  // Saves what each scenario's button puts on the clipboard in copied/.
  async copy(browser, page) {
    await browser.open(page);
    await browser.run(unfold);
    fs.mkdirSync("copied");
    const count = await browser.run(() => document.querySelectorAll(".scenario").length);
    for (let i = 0; i < count; i++) {
      await browser.run(() => navigator.clipboard.writeText(""));
      await browser.click(".copier:has(.scenario) .copy", i);
      fs.writeFileSync(`copied/${i}.scn`, await browser.run(() => navigator.clipboard.readText()));
    }
  },

  async links(browser, page) {
    await browser.open(page);
    const ids = await browser.run(() => [...document.querySelectorAll("[id]")].map(element => element.id));
    const hashes = await browser.run(() => [...new Set([...document.links].map(link => link.hash))]);
    assert.equal(new Set(ids).size, ids.length, "no id comes twice");
    const titled = await browser.run(() => [...document.querySelectorAll(".card, .finding")].map(element => element.id));
    assert.deepEqual(titled.filter(id => !hashes.includes(`#${id}`)), [], "every finding has a link");
    for (const hash of hashes) {
      await browser.run(hash => new Promise(resolve => {
        addEventListener("hashchange", resolve, {once: true});
        location.hash = hash;
      }).then(() => null), hash);
      const {id, title, isOpen, isSeen} = await browser.run(landing);
      assert.ok(`#${id}` === hash && isOpen && isSeen, `${hash} lands on its title`);
      saw("a link", `${hash} to ${title}`);
    }
    await browser.open(page, {hash: `${hashes.at(-1)}.gone`});
    const {id, isSeen} = await browser.run(landing);
    assert.ok(`#${id}` === hashes.at(-1) && isSeen, "a link to what has gone leads to what it was part of");
  },

  async phone(browser, page) {
    await browser.open(page, PHONE);
    (await browser.run(wordsOnFirstScreen)).forEach(words => saw("at first on a phone", words));
    await browser.run(unfold);
    await stepThrough(browser);
    const excess = await browser.run(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);
    assert.equal(excess, 0, "the page does not scroll sideways");
  },

  // Writes page.pdf.
  async print(browser, page) {
    const countOpen = () => browser.run(() => document.querySelectorAll("details[open]").length);
    await browser.open(page);
    const openBefore = await countOpen();
    fs.writeFileSync("page.pdf", (await browser.send("Page.printToPDF")).data, "base64");
    assert.equal(await countOpen(), openBefore, "printing leaves the page as it was");
  },
};

const [page, ...names] = process.argv.slice(2);
withBrowser(async browser => {
  for (const name of names) {
    await jobs[name](browser, page);
  }
  assert.deepEqual(browser.complaints, []);
});
