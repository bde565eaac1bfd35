/* global age, button, colors, element, explain, frame, holder, idOf, keyOf, notice, plan, readOnlyNote, show, start,
   tint, view, vocabulary, whileBusy */

/**
 * @typedef {Task & {taskId: string, kind: string, text: string | null, since: string, choices: string[]}} Need
 * @typedef {{name: string, color: string} & Record<"idea" | "planning" | "spec" | "inProgress" | "finished", number>}
 *   Project
 * @typedef {"working" | "queued" | "overdue" | "finished"} List
 * @typedef {Record<List, Task[]> & {since: string, needsYou: Need[], projects: Project[],
 *   totals: Record<List | "needsYou" | "projects", number>}} CheckIn
 */

/** How many of the items that need the user show at first. */
let shownNeeds = 6;
/** @type {Map<string, string>} What the user is writing, by task. It outlives a refresh and a refusal. */
const drafts = new Map();
/** @type {Set<string>} */
const openLists = new Set(["working", "overdue"]);

const host = start((answer) => draw(/** @type {CheckIn} */ (answer), null));

/**
 * @param {CheckIn} checkIn
 * @param {Child} message
 */
function draw(checkIn, message) {
  checkIn.projects.forEach((project) => colors.set(project.name, project.color));
  const count = checkIn.totals.needsYou;
  const heading = count === 0 ? "Nothing needs you" : `${count} ${count === 1 ? "task needs" : "tasks need"} you`;
  const title = element("h1", "", heading);
  title.tabIndex = -1;
  const refresh = host.canAct && button("Refresh", () => act(checkIn, async () => null));
  const since = new Date(checkIn.since).toLocaleString([], { month: "short", day: "numeric", hour: "numeric" });
  show(
    element("div", "top", title, refresh),
    message,
    ...needs(checkIn),
    list(checkIn, "working", "Working"),
    list(checkIn, "overdue", "Overdue"),
    list(checkIn, "queued", "Queued"),
    list(checkIn, "finished", `Finished since ${since}`),
    projectTable(checkIn),
    readOnlyNote(host)
  );
}

/**
 * Runs an action, and whatever comes of it shows how things stand then.
 * @param {CheckIn} shown
 * @param {() => Promise<Child>} action
 */
async function act(shown, action) {
  await whileBusy(view, async () => {
    const message = await action().catch((error) => notice(explain(error)));
    try {
      draw(/** @type {CheckIn} */ (await host.call("check_in", { ...host.input, since: shown.since })), message);
    } catch (error) {
      draw(shown, element("div", "", message, notice(`This may be out of date. ${explain(error)}`)));
    }
  });
  view.querySelectorAll("h1").forEach((title) => title.focus());
}

/**
 * @param {number} shown
 * @param {number} total
 */
function rest(shown, total) {
  return shown < total && element("p", "quiet", `and ${total - shown} more`);
}

/** @param {CheckIn} checkIn */
function needs(checkIn) {
  const cards = checkIn.needsYou.slice(0, shownNeeds).map((need) => needCard(need, checkIn));
  const more = button("Show more", () => {
    shownNeeds = Infinity;
    draw(checkIn, null);
    view.querySelectorAll("article")[cards.length].focus();
  });
  const hasMore = cards.length < checkIn.needsYou.length;
  return [
    element("div", "grid", ...cards),
    element("footer", "", rest(cards.length, checkIn.totals.needsYou), hasMore && more),
  ];
}

/**
 * @param {Need} need
 * @param {CheckIn} checkIn
 */
function needCard(need, checkIn) {
  /**
   * @param {string} action
   * @param {string} deed
   * @param {string} [text]
   */
  function respond(action, deed, text) {
    const ifStatus = vocabulary.statuses[need.status].isHandoff ? need.status : undefined;
    return act(checkIn, async () => {
      try {
        await host.call("respond", { ...idOf(need), action, text, ifStatus, ifSince: need.since });
      } catch (error) {
        // The card may be gone after the refresh, and the user's words with it.
        return notice(explain(error) + (drafts.get(need.taskId) ? ` You wrote: ${drafts.get(need.taskId)}` : ""));
      }
      drafts.delete(need.taskId);
      host.tell(`${deed.toLowerCase()} ${keyOf(need)}`);
      return notice(`${deed} ${keyOf(need)}.`, true);
    });
  }

  /** @param {string} text */
  const answer = (text) => respond("answer", "Answered", text);
  const controls = element("div", "actions");
  const offer = () => controls.replaceChildren(...buttons());

  /**
   * @param {string} label
   * @param {string} title
   * @param {(text: string) => void} submit
   */
  function writing(label, title, submit) {
    const close = () => {
      offer();
      node.focus();
    };
    return button(`${title}…`, () => {
      controls.replaceChildren(...editor(need.taskId, label, title, submit, close));
      controls.querySelectorAll("textarea").forEach((field) => field.focus());
    });
  }

  /** @returns {HTMLElement[]} */
  function buttons() {
    const dismiss = button("Dismiss", () => respond("dismiss", "Dismissed"));
    if (need.kind === "permission" || need.kind === "blocked") {
      return [];
    }
    if (need.kind === "overruled") {
      return [dismiss];
    }
    if (need.kind === "question") {
      const choices = need.choices.map((choice) => button(choice, () => answer(choice)));
      return [...choices, writing("Your answer", "Answer", answer)];
    }
    if (vocabulary.statuses[need.status].isHandoff) {
      return [
        button("Approve", () => respond("approve", "Approved"), "primary"),
        writing("What has to change", "Send back", (text) => respond("send-back", "Sent back", text)),
      ];
    }
    const queue = button(need.kind === "proposed" ? "Confirm" : "Queue again", () => respond("queue", "Queued"));
    return need.kind === "released" || need.kind === "proposed" ? [queue, dismiss] : [queue];
  }

  offer();
  const badge = element("span", "badge need", `${vocabulary.needs[need.kind]} · ${age(need.since)}`);
  const text = need.text && element("blockquote", "", need.text);
  const node = frame(need, badge, element("h3", "", need.name), text, host.canAct && controls);
  return node;
}

/**
 * A field for a note, and its buttons. Enter sends it, and Shift-Enter breaks the line.
 * @param {string} taskId
 * @param {string} label
 * @param {string} title
 * @param {(text: string) => void} submit
 * @param {() => void} cancel
 */
function editor(taskId, label, title, submit, cancel) {
  const field = element("textarea", "");
  field.value = drafts.get(taskId) || "";
  const send = () => (field.value.trim() ? submit(field.value) : field.focus());
  field.addEventListener("input", () => drafts.set(taskId, field.value));
  field.addEventListener("keydown", (event) => {
    if (event.key === "Escape") {
      cancel();
    } else if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
      event.preventDefault();
      send();
    }
  });
  return [element("label", "", label, field), button(title, send, "primary"), button("Cancel", cancel)];
}

/**
 * @param {CheckIn} checkIn
 * @param {List} name
 * @param {string} title
 */
function list(checkIn, name, title) {
  const total = checkIn.totals[name];
  const rows = checkIn[name].map((task) => {
    const facts = name === "finished" ? [] : plan({ ...task, queued: false });
    const line = element("span", "chips", element("span", task.status, task.name), ...facts);
    const key = element("span", "project key", keyOf(task));
    key.title = task.projectName;
    return tint(element("li", "", key, element("div", "", line, holder(task))), task.projectName);
  });
  const heading = element("summary", "", title, element("span", "quiet", ` ${total}`));
  const node = element("details", "", heading, element("ul", "", ...rows), rest(rows.length, total));
  node.open = openLists.has(name);
  node.addEventListener("toggle", () => (node.open ? openLists.add(name) : openLists.delete(name)));
  return total > 0 && node;
}

/** @param {CheckIn} checkIn */
function projectTable({ projects, totals }) {
  if (projects.length === 0) {
    return element("p", "empty", "There is no project yet.");
  }
  const titles = ["Project", ...vocabulary.columns].map((title) => element("th", "", title));
  const rows = projects.map((project) => {
    const counts = [project.idea, project.planning, project.spec, project.inProgress, project.finished];
    const cells = counts.map((count) => element("td", count ? "" : "quiet", count ? `${count}` : "·"));
    const name = element("th", "", element("span", "project", project.name));
    return tint(element("tr", "", name, ...cells), project.name);
  });
  const head = element("thead", "", element("tr", "", ...titles));
  const table = element("table", "", head, element("tbody", "", ...rows));
  return element("div", "", table, rest(rows.length, totals.projects));
}
