/* global button, card, element, explain, frame, idOf, keyOf, loadColors, lookUp, notice, readOnlyNote, show, start,
   vocabulary, whileBusy */

/** @typedef {{tasks: Task[], total: number, nextOffset: number | null}} Page */

/** How many cards show at first, and are added by each "Show more". */
const step = 12;
const grid = element("div", "grid");
const footer = element("footer", "");
/** @type {Page} */
let page = { tasks: [], total: 0, nextOffset: null };

const host = start((answer) => {
  page = /** @type {Page} */ (answer);
  grid.replaceChildren();
  if (page.tasks.length === 0) {
    return show(element("p", "empty", "No task matches."));
  }
  show(grid, footer, readOnlyNote(host));
  addCards();
  loadColors(host);
});

function addCards() {
  const added = page.tasks.slice(grid.childElementCount, grid.childElementCount + step).map((task) => resting(task));
  grid.append(...added);
  const shown = grid.childElementCount;
  footer.replaceChildren(element("span", "quiet", shown < page.total ? `${shown} of ${page.total} tasks` : ""));
  if (shown < page.tasks.length || (page.nextOffset && host.canAct)) {
    footer.append(button("Show more", () => whileBusy(footer, showMore)));
  }
  return added;
}

/** @param {Page} next */
function extend(next) {
  page = { ...next, tasks: page.tasks.concat(next.tasks) };
}

async function showMore() {
  try {
    if (grid.childElementCount === page.tasks.length) {
      extend(/** @type {Page} */ (await host.call("query_tasks", { ...host.input, offset: page.nextOffset })));
    }
    addCards().slice(0, 1).forEach((first) => first.focus());
  } catch (error) {
    footer.append(notice(explain(error)));
  }
}

/**
 * @param {Task} task
 * @param {Child} message
 * @returns {HTMLElement}
 */
function resting(task, message = null) {
  const edit = button("Edit", () => replace(node, editing(task)));
  const actions = host.canAct && element("div", "actions", advanceButton(task, () => node), edit);
  const node = card(task, message, actions);
  return node;
}

/**
 * A handoff goes on by a verdict, which reaches its agent. Any other task goes to the next column.
 * @param {Task} task
 * @param {() => HTMLElement} node
 */
function advanceButton(task, node) {
  const { next, isHandoff } = vocabulary.statuses[task.status];
  const ifStatus = task.status;
  if (isHandoff) {
    const ifSince = task.question ? undefined : task.handoffDate;
    const verdict = { action: "approve", ifStatus, ifSince };
    return button("Approve", () => change(node(), task, "respond", verdict, "approved"), "primary");
  }
  if (!next) {
    return null;
  }
  const move = { status: next, ifStatus, forPerson: true };
  const title = `Move to ${vocabulary.statuses[next].title}`;
  return button(title, () => change(node(), task, "update_task_status", move, `set ${next} on`));
}

/**
 * Calls a tool on the task. Whatever comes of that, the card then shows the task as it is.
 * @param {HTMLElement} node
 * @param {Task} task
 * @param {string} tool
 * @param {Fields} input
 * @param {string} deed
 */
function change(node, task, tool, input, deed) {
  return whileBusy(node, async () => {
    let message = null;
    try {
      await host.call(tool, { ...idOf(task), ...input });
      host.tell(`${deed} ${keyOf(task)}`);
    } catch (error) {
      message = notice(explain(error));
    }
    await redraw(node, task, message);
  });
}

/**
 * @param {HTMLElement} node
 * @param {Task} task
 * @param {Child} message
 */
async function redraw(node, task, message) {
  try {
    replace(node, resting(await lookUp(host, task, false), message));
  } catch (error) {
    replace(node, resting(task, message || notice(`Saved, but the task cannot be read again. ${explain(error)}`)));
  }
}

/**
 * Moves the focus along: into a field, else to the card, where a second Enter does nothing.
 * @param {HTMLElement} old
 * @param {HTMLElement} node
 */
function replace(old, node) {
  old.replaceWith(node);
  (node.querySelector("input") || node).focus();
}

/**
 * @param {string[]} words
 * @param {string} chosen
 */
function menu(words, chosen) {
  return element("select", "", ...words.map((word) => new Option(word, word, false, word === chosen)));
}

/** @param {Task} task */
function editing(task) {
  const name = element("input", "");
  name.value = task.name;
  const type = menu(vocabulary.types, task.type || vocabulary.standardType);
  const priority = menu(vocabulary.priorities, task.priority || vocabulary.standardPriority);
  const fields = Object.entries({ name, type, priority }).map(([key, field]) => ({ key, field, was: field.value }));
  const problem = element("div", "");
  const cancel = () => replace(node, resting(task));

  // Only what the user changed is sent, so that it cannot undo what was changed meanwhile.
  async function save() {
    const edits = fields.filter(({ field, was }) => field.value !== was).map(({ key, field }) => [key, field.value]);
    if (edits.length === 0) {
      return cancel();
    }
    try {
      await whileBusy(node, async () => {
        await host.call("update_task", { ...idOf(task), ...Object.fromEntries(edits), forPerson: true, brief: true });
        host.tell(`edited ${keyOf(task)}`);
        await redraw(node, task, null);
      });
    } catch (error) {
      problem.replaceChildren(notice(explain(error)));
      name.focus();
    }
  }

  const node = frame(
    task,
    element("span", "badge", "Editing"),
    element("label", "", "Name", name),
    element("div", "pair", element("label", "", "Type", type), element("label", "", "Priority", priority)),
    problem,
    element("div", "actions", button("Save", save, "primary"), button("Cancel", cancel))
  );
  node.addEventListener("keydown", (event) => {
    if (event.key === "Escape") {
      cancel();
    } else if (event.key === "Enter" && event.target === name && !event.isComposing) {
      save();
    }
  });
  return node;
}
