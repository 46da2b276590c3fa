// Opens pages in headless Chromium, and works them with real clicks and keys. It speaks the DevTools
// protocol over a pipe, so it needs no package and opens no port.
"use strict";
const {spawn} = require("child_process");
const fs = require("fs");
const os = require("os");
const path = require("path");
const {pathToFileURL} = require("url");

const FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
               "--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage",
               "--remote-debugging-pipe", ...(process.getuid() === 0 ? ["--no-sandbox"] : [])];

class Browser {
  constructor() {
    this.profile = fs.mkdtempSync(path.join(os.tmpdir(), "udonsim-chromium-"));
    this.child = spawn("chromium", [...FLAGS, `--user-data-dir=${this.profile}`],
                       {stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"]});
    this.ended = new Promise(resolve => this.child.on("close", resolve));
    this.ended.then(() => this.waiting.forEach(({reject}) => reject(new Error("Chromium ended"))));
    this.waiting = new Map(); // By the id of a command, or the name of an event.
    this.lastId = 0;
    this.complaints = []; // All that the page logged or threw. Its policy makes a request one.
    let unread = "";
    this.child.stdio[4].setEncoding("utf8").on("data", text => {
      const messages = (unread + text).split("\0");
      unread = messages.pop();
      messages.forEach(message => this.receive(JSON.parse(message)));
    });
  }

  receive({id, method, params, result, error}) {
    const waiter = this.waiting.get(id ?? method);
    this.waiting.delete(id ?? method);
    error ? waiter?.reject(new Error(error.message)) : waiter?.resolve(result);
    if (["Log.entryAdded", "Runtime.exceptionThrown", "Runtime.consoleAPICalled"].includes(method)) {
      this.complaints.push(JSON.stringify(params));
    }
  }

  waitFor(key) {
    return new Promise((resolve, reject) => this.waiting.set(key, {resolve, reject}));
  }

  send(method, params = {}) {
    this.child.stdio[3].write(JSON.stringify({id: ++this.lastId, method, params, sessionId: this.session}) + "\0");
    return this.waitFor(this.lastId);
  }

  async start() {
    await this.send("Browser.grantPermissions", {permissions: ["clipboardReadWrite", "clipboardSanitizedWrite"]});
    const {targetId} = await this.send("Target.createTarget", {url: "about:blank"});
    this.session = (await this.send("Target.attachToTarget", {targetId, flatten: true})).sessionId;
    await Promise.all(["Page", "Runtime", "Log"].map(domain => this.send(`${domain}.enable`)));
    await this.send("Emulation.setFocusEmulationEnabled", {enabled: true});
  }

  async navigate(url) {
    await Promise.all([this.waitFor("Page.loadEventFired"), this.send("Page.navigate", {url})]);
  }

  // Always loads it afresh, as when a link is opened in a new tab.
  async open(file, {hash = "", width = 1366, height = 768} = {}) {
    await this.send("Emulation.setDeviceMetricsOverride", {width, height, deviceScaleFactor: 1, mobile: false});
    await this.navigate("about:blank");
    await this.navigate(pathToFileURL(file) + hash);
  }

  // Runs the function in the page.
  async run(work, ...args) {
    const {result, exceptionDetails} = await this.send("Runtime.evaluate", {
      expression: `(${work})(...${JSON.stringify(args)})`, returnByValue: true, awaitPromise: true});
    if (exceptionDetails) {
      throw new Error(exceptionDetails.exception.description);
    }
    return result.value;
  }

  async clickAt({x, y}) {
    for (const type of ["mousePressed", "mouseReleased"]) {
      await this.send("Input.dispatchMouseEvent", {type, x, y, button: "left", clickCount: 1});
    }
  }

  // Scrolls to it, and returns where it clicked.
  async click(selector, index = 0) {
    const point = await this.run((selector, index) => {
      const element = document.querySelectorAll(selector)[index];
      element.scrollIntoView({block: "center"});
      const {left, top, width, height} = element.getClientRects()[0];
      return {x: left + width / 2, y: top + height / 2};
    }, selector, index);
    await this.clickAt(point);
    return point;
  }

  async press(key) {
    for (const type of ["keyDown", "keyUp"]) {
      await this.send("Input.dispatchKeyEvent", {type, key, code: key});
    }
  }

  async close() {
    this.session = undefined;
    this.send("Browser.close").catch(() => {});
    await this.ended;
    fs.rmSync(this.profile, {recursive: true, force: true, maxRetries: 5});
  }
}

exports.withBrowser = async work => {
  const browser = new Browser();
  try {
    await browser.start();
    await work(browser);
  } finally {
    await browser.close();
  }
};
