/* global Host, Refusal */
/* exported button, card, loadColors, lookUp, readOnlyNote, start, whileBusy */

/**
 * A task as any tool gives it. A brief row leaves out what is empty or at its default.
 * @typedef {object} Task
 * @property {string} name
 * @property {string} status
 * @property {string} projectName
 * @property {number | null} [displayId]
 * @property {string} [taskId]
 * @property {string} [type]
 * @property {string} [priority]
 * @property {string | null} [milestone]
 * @property {string[]} [labels]
 * @property {string | null} [due]
 * @property {boolean} [queued]
 * @property {string | null} [question]
 * @property {string} [handoffDate]
 * @property {{name: string, state: string, activity: string | null, since: string} | null} [agent]
 * @property {string | null} [description]
 * @property {Record<string, string>} [metadata]
 */

/**
 * @typedef {object} Vocabulary
 * @property {string} version
 * @property {Record<string, {title: string, next: string | null, isHandoff: boolean}>} statuses
 * @property {string[]} types
 * @property {string} standardType
 * @property {string[]} priorities
 * @property {string} standardPriority
 * @property {string[]} columns
 * @property {Record<string, string>} needs
 */

/** @typedef {Node | string | false | null | undefined} Child Text stays text, and what is absent is left out. */

const view = /** @type {HTMLElement} */ (document.getElementById("view"));
/** @type {Vocabulary} */
const vocabulary = JSON.parse(/** @type {HTMLElement} */ (document.getElementById("vocabulary")).textContent || "");
/** @type {Map<string, string>} Each project's colour, by its name. */
const colors = new Map();

/**
 * Connects to the host, and hands the tool's answer to the view.
 * @param {(answer: unknown) => void} onAnswer
 */
function start(onAnswer) {
  /** @param {string} reason */
  const fail = (reason) => show(notice(reason));
  const host = new Host(onAnswer, fail);
  host.connect(vocabulary.version).catch((error) => fail(explain(error)));
  return host;
}

/** @param {Child[]} children */
function show(...children) {
  view.replaceChildren(...present(children));
}

/** @param {Child[]} children */
function present(children) {
  return /** @type {(Node | string)[]} */ (children.filter(Boolean));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} classes
 * @param {Child[]} children
 */
function element(tag, classes, ...children) {
  const node = document.createElement(tag);
  node.className = classes;
  node.append(...present(children));
  return node;
}

/**
 * @param {string} title
 * @param {() => unknown} action
 * @param {string} classes
 */
function button(title, action, classes = "") {
  const node = element("button", classes, title);
  node.addEventListener("click", () => action());
  return node;
}

/**
 * @param {string} text
 * @param {boolean} isGood
 */
function notice(text, isGood = false) {
  const node = element("p", isGood ? "notice good" : "notice", text);
  node.setAttribute("role", isGood ? "status" : "alert");
  return node;
}

/** @param {unknown} error */
function explain(error) {
  if (error instanceof Refusal && error.code === "STATUS_CONFLICT") {
    return `Nothing was changed. ${error.message}`;
  }
  return error instanceof Error ? error.message : String(error);
}

/** @param {Host} host */
function readOnlyNote(host) {
  return !host.canAct && element("p", "quiet", "This app cannot make changes from here. Ask the assistant instead.");
}

/**
 * Runs an action with a part of the page shut off, so that a second click cannot repeat it.
 * @param {HTMLElement} part
 * @param {() => Promise<void>} action
 */
async function whileBusy(part, action) {
  part.setAttribute("inert", "");
  try {
    await action();
  } finally {
    part.removeAttribute("inert");
  }
}

/**
 * The argument that names a task to a tool.
 * @param {Task} task
 */
function idOf(task) {
  return task.taskId ? { taskId: task.taskId } : { displayId: task.displayId };
}

/** @param {Task} task */
function keyOf(task) {
  return task.displayId ? `T-${task.displayId}` : "T-•";
}

/**
 * The task as it is now.
 * @param {Host} host
 * @param {Task} task
 * @param {boolean} brief
 */
async function lookUp(host, task, brief) {
  const answer = /** @type {{tasks: Task[]}} */ (await host.call("query_tasks", { ...idOf(task), brief }));
  return answer.tasks[0];
}

/**
 * Colours the cards once the projects are known. Where they cannot be had, the cards stay grey.
 * @param {Host} host
 */
async function loadColors(host) {
  const answer = host.canAct ? await host.call("query_projects", { includeArchived: true }).catch(() => null) : null;
  const { projects } = /** @type {{projects: {name: string, color: string}[]}} */ (answer || { projects: [] });
  projects.forEach((project) => colors.set(project.name, project.color));
  view.querySelectorAll("article").forEach((node) => tint(node, node.dataset.project || ""));
}

/**
 * @param {HTMLElement} node
 * @param {string} project
 */
function tint(node, project) {
  node.dataset.project = project;
  node.style.setProperty("--project", colors.get(project) || null);
  return node;
}

/** @param {string} time */
function age(time) {
  const minutes = Math.floor((Date.now() - Date.parse(time)) / 60000);
  if (minutes < 60) {
    return minutes < 1 ? "now" : `${minutes}m`;
  }
  return minutes < 1440 ? `${Math.floor(minutes / 60)}h` : `${Math.floor(minutes / 1440)}d`;
}

/**
 * Who holds the task, and what they are doing.
 * @param {Task} task
 */
function holder({ agent }) {
  if (!agent) {
    return null;
  }
  const state = ["stopped", "quiet", "gone"].includes(agent.state) ? "stalled" : agent.state;
  const words = [agent.name, state === "working" ? age(agent.since) : state, agent.activity];
  return element("p", `holder ${agent.state}`, words.filter(Boolean).join(" · "));
}

/**
 * The priority, unless it is the usual one, and the rest of the plan.
 * @param {Task} task
 */
function plan(task) {
  const priority = task.priority === vocabulary.standardPriority ? null : task.priority;
  const words = [task.milestone && `◇ ${task.milestone}`, task.due && `due ${task.due}`, task.queued && "queued"];
  const labels = (task.labels || []).map((label) => `#${label}`);
  return [
    priority && element("span", `chip ${priority}`, priority),
    ...[...words, ...labels].map((word) => word && element("span", "chip", word)),
  ];
}

/**
 * A frame in the project's colour, under the task's project, ID and badge.
 * @param {Task} task
 * @param {HTMLElement} badge
 * @param {Child[]} body
 */
function frame(task, badge, ...body) {
  const project = element("span", "project", task.projectName);
  const top = element("header", "", project, element("span", "key", keyOf(task)), badge);
  const node = element("article", "", top, ...body);
  node.tabIndex = -1;
  node.setAttribute("aria-label", `${keyOf(task)} ${task.name}`);
  return tint(node, task.projectName);
}

/**
 * @param {Task} task
 * @param {Child[]} rest
 */
function card(task, ...rest) {
  const status = vocabulary.statuses[task.status];
  const badge = element("span", status.isHandoff ? "badge need" : `badge ${task.status}`, status.title);
  const type = element("span", "chip", task.type || vocabulary.standardType);
  return frame(
    task,
    badge,
    element("h3", task.status, task.name),
    element("p", "chips", type, ...plan(task)),
    holder(task),
    task.question && element("blockquote", "", task.question),
    ...rest
  );
}
