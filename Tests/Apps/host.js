"use strict";
/* exported openView */

/**
 * The host's side of MCP Apps, as small as the tests allow. `relay` is the test's way to `transit mcp`.
 * @typedef {{relay: (params: unknown) => Promise<unknown>, heard: unknown[], tell: (message: object) => void}} Test
 * @param {{url: string, input: object, result: object, capabilities: object, context: object}} setting
 */
function openView(setting) {
  const test = /** @type {Test} */ (/** @type {unknown} */ (window));
  const frame = document.createElement("iframe");
  test.heard = [];
  test.tell = (message) => frame.contentWindow && frame.contentWindow.postMessage({ jsonrpc: "2.0", ...message }, "*");

  window.addEventListener("message", async ({ source, data }) => {
    if (source !== frame.contentWindow) {
      return;
    }
    test.heard.push(data);
    if (data.method === "ui/initialize") {
      const result = { protocolVersion: "2026-01-26", hostCapabilities: setting.capabilities };
      test.tell({ id: data.id, result: { ...result, hostInfo: { name: "test" }, hostContext: setting.context } });
    } else if (data.method === "ui/notifications/initialized") {
      test.tell({ method: "ui/notifications/tool-input", params: { arguments: setting.input } });
      test.tell({ method: "ui/notifications/tool-result", params: setting.result });
    } else if (data.method === "ui/notifications/size-changed") {
      frame.style.height = `${data.params.height}px`;
    } else if (data.method === "tools/call") {
      test.tell({ .../** @type {object} */ (await test.relay(JSON.stringify(data.params))), id: data.id });
    }
  });

  frame.setAttribute("sandbox", "allow-scripts");
  frame.style.cssText = "display: block; width: 100%; border: 0";
  frame.src = setting.url;
  document.body.append(frame);
}
