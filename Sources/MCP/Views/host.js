"use strict";
/* exported Host, Refusal */

/**
 * @typedef {Record<string, unknown>} Fields
 * @typedef {{isError?: boolean, content?: {text?: string}[], structuredContent?: unknown}} ToolResult
 * @typedef {{theme?: string, styles?: {variables?: Record<string, string>, css?: {fonts?: string}}}} HostContext
 * @typedef {{hostCapabilities?: Fields, hostContext?: HostContext}} Greeting
 * @typedef {{id?: number, method?: string, params?: Fields, result?: unknown, error?: {message?: string}}} Message
 */

/** Why a tool gave no answer. `code` is Transit's error code, if the refusal was Transit's. */
class Refusal extends Error {
  /**
   * @param {string} message
   * @param {string} code
   */
  constructor(message, code = "") {
    super(message);
    this.code = code;
  }
}

/** The view's end of the MCP Apps protocol. */
class Host {
  /**
   * @param {(answer: unknown) => void} onAnswer Gets what the tool answered.
   * @param {(reason: string) => void} onFailure Gets why it did not.
   */
  constructor(onAnswer, onFailure) {
    this.onAnswer = onAnswer;
    this.onFailure = onFailure;
    /** @type {Fields} The arguments that the tool was called with. */
    this.input = {};
    /** @type {Fields} */
    this.capabilities = {};
    /** @type {Map<number, (message: Message) => void>} */
    this.waiting = new Map();
    /** @type {string[]} */
    this.deeds = [];
    this.lastID = 0;
  }

  /** Whether the host relays tool calls. */
  get canAct() {
    return Boolean(this.capabilities.serverTools);
  }

  /** @param {string} version */
  async connect(version) {
    window.addEventListener("message", (event) => {
      if (event.source === window.parent && event.data && event.data.jsonrpc === "2.0") {
        this.receive(event.data);
      }
    });
    const greeting = /** @type {Greeting} */ (
      await this.request("ui/initialize", {
        protocolVersion: "2026-01-26",
        appInfo: { name: "transit", version },
        appCapabilities: { availableDisplayModes: ["inline"] },
      })
    );
    this.capabilities = greeting.hostCapabilities || {};
    this.adopt(greeting.hostContext || {});
    this.send({ method: "ui/notifications/initialized", params: {} });
    new ResizeObserver(() => this.reportSize()).observe(document.documentElement);
  }

  /**
   * Resolves to the tool's answer, or rejects with a Refusal.
   * @param {string} name
   * @param {Fields} input
   */
  async call(name, input) {
    return Host.answer(/** @type {ToolResult} */ (await this.request("tools/call", { name, arguments: input })));
  }

  /**
   * Lets the assistant know what the user did here, so that it does not go on from old facts.
   * @param {string} deed
   */
  tell(deed) {
    this.deeds.push(deed);
    if (this.capabilities.updateModelContext) {
      const content = [{ type: "text", text: `In the Transit view, the user ${this.deeds.join("; ")}.` }];
      this.send({ id: ++this.lastID, method: "ui/update-model-context", params: { content } });
    }
  }

  /** @param {ToolResult} result */
  static answer(result) {
    if (!result.isError && result.structuredContent) {
      return result.structuredContent;
    }
    const text = (result.content || []).map((block) => block.text || "").join("");
    let parsed;
    try {
      parsed = JSON.parse(text) || {};
    } catch (error) {
      throw new Refusal(text || "The tool gave no answer.");
    }
    if (result.isError) {
      throw new Refusal(parsed.hint || text, parsed.error);
    }
    return /** @type {unknown} */ (parsed);
  }

  /** @param {Message} message */
  receive(message) {
    const params = message.params || {};
    switch (message.method) {
      case undefined:
        return this.settle(message);
      case "ui/notifications/tool-input":
        this.input = /** @type {Fields} */ (params.arguments || {});
        return;
      case "ui/notifications/tool-result":
        return this.deliver(params);
      case "ui/notifications/tool-cancelled":
        return this.onFailure("The call was cancelled.");
      case "ui/notifications/host-context-changed":
        return this.adopt(params);
      case "ping":
      case "ui/resource-teardown":
        return this.send({ id: message.id, result: {} });
      default:
        if (message.id !== undefined) {
          this.send({ id: message.id, error: { code: -32601, message: "There is no such method." } });
        }
    }
  }

  /** @param {ToolResult} result */
  deliver(result) {
    try {
      this.onAnswer(Host.answer(result));
    } catch (error) {
      this.onFailure(error instanceof Refusal ? error.message : "The tool's answer cannot be shown.");
    }
  }

  /** @param {Message} response */
  settle(response) {
    const id = Number(response.id);
    const resume = this.waiting.get(id);
    this.waiting.delete(id);
    if (resume) {
      resume(response);
    }
  }

  /**
   * @param {string} method
   * @param {Fields} params
   */
  async request(method, params) {
    const id = ++this.lastID;
    /** @type {Message} */
    const response = await new Promise((resolve) => {
      this.waiting.set(id, resolve);
      this.send({ id, method, params });
    });
    if (response.error) {
      throw new Refusal(`The host did not pass this on: ${response.error.message}`);
    }
    return response.result;
  }

  /** @param {Fields} message */
  send(message) {
    window.parent.postMessage({ jsonrpc: "2.0", ...message }, "*");
  }

  /**
   * Takes on the host's theme, colours and fonts. What the context leaves out stays as it is.
   * @param {HostContext} context
   */
  adopt(context) {
    const style = document.documentElement.style;
    if (context.theme) {
      style.colorScheme = context.theme;
    }
    const { variables = {}, css = {} } = context.styles || {};
    for (const [name, value] of Object.entries(variables)) {
      style.setProperty(name, value || null);
    }
    const fonts = document.getElementById("host-fonts");
    if (fonts && css.fonts) {
      fonts.textContent = css.fonts;
    }
  }

  reportSize() {
    const box = document.documentElement.getBoundingClientRect();
    const params = { width: Math.ceil(box.width), height: Math.ceil(box.height) };
    this.send({ method: "ui/notifications/size-changed", params });
  }
}
