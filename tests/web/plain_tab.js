import {until} from "./programs.js";

/**
 * A tab that Playwright does not manage. It keeps its own visible, so only this one can really be hidden or frozen.
 * @param {import("./programs.js").Test} t @param {{newBrowserCDPSession(): Promise<any>}} browser @param {string} url
 */
export async function openPlainTab(t, browser, url) {
  const root = await browser.newBrowserCDPSession();
  async function open(/** @type {object} */ options) {
    const target = await root.send("Target.createTarget", options);
    t.after(() => root.send("Target.closeTarget", target));
    return target;
  }
  const target = await open({url, newWindow: true, width: 500, height: 300});
  const {sessionId} = await root.send("Target.attachToTarget", target);

  const replies = new Map();
  let lastId = 0;
  root.on("Target.receivedMessageFromTarget", (/** @type {{message: string}} */ {message}) =>
    replies.set(JSON.parse(message).id, JSON.parse(message)),
  );
  /** @param {string} method @param {object} params */
  async function send(method, params) {
    const id = ++lastId;
    await root.send("Target.sendMessageToTarget", {sessionId, message: JSON.stringify({id, method, params})});
    const {result, error} = await until(method, () => replies.get(id));
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  }

  return {
    send,
    evaluate: async (/** @type {() => unknown} */ code) =>
      (await send("Runtime.evaluate", {expression: `(${code})()`, returnByValue: true})).result.value,
    hide: () => open({url: "about:blank"}),
    show: () => root.send("Target.activateTarget", target),
  };
}
