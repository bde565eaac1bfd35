/* global card, element, loadColors, lookUp, notice, show, start */

const host = start((answer) => {
  const task = { ...asked(host.input), ...(/** @type {{taskId: string, status: string}} */ (answer)) };
  draw(task);
  if (host.canAct) {
    // If the task cannot be read, what was asked for stays on show.
    lookUp(host, task, true).then(draw, () => null);
    loadColors(host);
  }
});

/**
 * The task as it was asked for, which is all there is to show in a host that relays no calls.
 * @param {Fields} input
 */
function asked(input) {
  /** @param {string} key */
  const text = (key) => (typeof input[key] === "string" ? String(input[key]) : "");
  const metadata = input.metadata instanceof Object ? input.metadata : {};
  return {
    name: text("name"),
    projectName: text("project"),
    type: text("type"),
    priority: text("priority"),
    milestone: text("milestone"),
    due: text("due"),
    description: text("description"),
    labels: Array.isArray(input.labels) ? input.labels.map(String) : [],
    metadata: /** @type {Record<string, string>} */ (metadata),
  };
}

/** @param {Task} task */
function draw(task) {
  const pairs = Object.entries(task.metadata || {});
  const terms = pairs.flatMap(([key, value]) => [element("dt", "", key), element("dd", "", value)]);
  const description = task.description && element("blockquote", "", task.description);
  show(
    notice(task.displayId ? "Task created." : "Task created. The next sync gives it its number.", true),
    card(task, description, pairs.length > 0 && element("dl", "", ...terms))
  );
}
