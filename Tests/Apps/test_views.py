"""Drives each view in Chromium. TRANSIT_BINARY names the binary."""

import os
import shutil
import tempfile
import unittest

from chat import Chat
from playwright.sync_api import expect, sync_playwright

MARKUP = "<img src=x onerror=alert(1)></script>"
expect.set_options(timeout=60_000)


def press(within, title):
    within.get_by_role("button", name=title, exact=True).click()


class ViewTests(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        playwright = cls.enterClassContext(sync_playwright())
        cls.browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        cls.addClassCleanup(cls.browser.close)

    def setUp(self):
        home = self.enterContext(tempfile.TemporaryDirectory())
        self.chat = Chat(os.environ["TRANSIT_BINARY"], home, self.browser)
        self.addCleanup(self.chat.close)
        self.transit = self.chat.transit
        self.transit("project", "add", "Orbit", "-d", "Phases", "--color", "#5FD787")
        self.transit("add", "Retry")

    def tearDown(self):
        self.assertEqual(self.chat.faults, [])

    def task(self, number=1):
        return self.transit("show", str(number))

    def hand_over(self, number, note):
        self.transit("move", str(number), "ready-for-review", "-c", note, "--author", "codex")

    def test_a_card_advances_to_done_as_the_person(self):
        view = self.chat.show("query_tasks")
        expect(view.locator("article")).to_have_css("border-left-color", "rgb(95, 215, 135)")
        for title in ["Planning", "Spec", "In Progress", "Done"]:
            press(view, f"Move to {title}")
            expect(view.locator(".badge")).to_have_text(title)
            self.assertIsNone(self.task()["agent"])
        self.assertEqual(self.task()["status"], "done")
        self.assertFalse(self.task()["history"][-1]["isAgent"])
        expect(view.get_by_role("button")).to_have_text(["Edit"])
        self.chat.heard("it.method === 'ui/update-model-context' && it.params.content[0].text.includes('done on T-1')")

    def test_a_card_approves_a_handoff(self):
        self.hand_over(1, "Look")
        view = self.chat.show("query_tasks", {"brief": True})
        press(view, "Approve")
        expect(view.locator(".badge")).to_have_text("Done")
        self.assertEqual(self.transit("wait", "1", "--reply", "--author", "codex")["event"], "approved")

    def test_a_card_is_edited_by_keyboard_and_keeps_what_others_changed(self):
        view = self.chat.show("query_tasks")
        view.locator("article").focus()
        keyboard = self.chat.page.keyboard
        for key in ["Tab", "Tab", "Enter"]:
            keyboard.press(key)
        expect(view.get_by_label("Name")).to_be_focused()
        view.get_by_label("Name").fill(" ")
        keyboard.press("Enter")
        expect(view.get_by_role("alert")).to_contain_text("blank")
        self.transit("edit", "1", "--type", "chore")
        view.get_by_label("Name").fill("Retry twice")
        for key in ["Tab", "Tab", "ArrowUp", "Tab", "Enter"]:
            keyboard.press(key)
        expect(view.locator("h3")).to_have_text("Retry twice")
        expect(view.locator("article")).to_be_focused()
        self.assertEqual([self.task()[key] for key in ["name", "type", "priority"]], ["Retry twice", "chore", "high"])
        press(view, "Edit")
        view.get_by_label("Type").select_option("bug")
        press(view, "Save")
        expect(view.locator(".chip").first).to_have_text("bug")

    def test_a_card_that_changed_meanwhile_is_not_moved(self):
        view = self.chat.show("query_tasks")
        self.transit("move", "1", "abandoned")
        press(view, "Move to Planning")
        expect(view.get_by_role("alert")).to_contain_text("Nothing was changed")
        expect(view.locator(".badge")).to_have_text("Abandoned")
        self.assertEqual(self.task()["status"], "abandoned")

    def test_two_hundred_cards_come_a_few_at_a_time(self):
        for number in range(2, 201):
            self.chat.call("create_task", project="Orbit", name=f"Task {number}", type="bug")
        view = self.chat.show("query_tasks", {"limit": 200})
        expect(view.locator("footer")).to_contain_text("12 of 200 tasks")
        view = self.chat.show("query_tasks")
        for count in [24, 36, 48, 50, 62]:
            press(view, "Show more")
            expect(view.locator("article")).to_have_count(count)
        expect(view.locator("h3").last).to_have_text("Task 62")

    def test_the_summary_approves_sends_back_and_answers(self):
        for name in ["Second", "Third", "Fourth"]:
            self.transit("add", name)
        self.hand_over(1, "Look at the jitter")
        self.hand_over(2, "Done")
        self.transit("ask", "3", "How many?", "--choice", "2", "--choice", "1", "--author", "codex")
        self.transit("ask", "4", "Why?", "--author", "codex")
        view = self.chat.show("check_in")
        expect(view.locator("h1")).to_have_text("4 tasks need you")
        press(view.get_by_label("T-1 Retry"), "Approve")
        expect(view.get_by_role("status")).to_have_text("Approved T-1.")
        press(view, "Send back…")
        view.get_by_label("What has to change").fill("Cap it")
        press(view, "Send back")
        expect(view.locator("h1")).to_have_text("2 tasks need you")
        press(view, "2")
        expect(view.locator("h1")).to_have_text("1 task needs you")
        press(view, "Answer…")
        self.chat.page.keyboard.type("Because\n")
        expect(view.locator("h1")).to_have_text("Nothing needs you")
        self.assertEqual([self.task(1)["status"], self.task(2)["status"]], ["done", "in-progress"])
        self.assertEqual([self.task(n)["comments"][-1]["content"] for n in [2, 3, 4]], ["Cap it", "2", "Because"])

    def test_a_verdict_that_comes_too_late_keeps_its_note(self):
        self.hand_over(1, "Look")
        view = self.chat.show("check_in")
        press(view, "Send back…")
        view.get_by_label("What has to change").fill("Cap it")
        self.transit("approve", "1")
        press(view, "Send back")
        expect(view.get_by_role("alert")).to_contain_text("You wrote: Cap it")
        expect(view.locator("h1")).to_have_text("Nothing needs you")
        self.assertEqual(self.task()["status"], "done")

    def test_a_new_task_shows_in_its_colour_with_its_metadata(self):
        draft = {
            "project": "orbit",
            "name": "Backoff",
            "type": "bug",
            "priority": "high",
            "metadata": {"ci.build": "7"},
        }
        view = self.chat.show("create_task", draft)
        expect(view.locator(".project")).to_have_text("Orbit")
        expect(view.locator("article")).to_have_css("border-left-color", "rgb(95, 215, 135)")
        expect(view.locator(".key, .chip, dt, dd")).to_have_text(["T-2", "bug", "high", "ci.build", "7"])

    def test_task_text_is_never_markup_and_fits_a_narrow_host(self):
        project = MARKUP + "w" * 200
        self.transit("project", "add", project, "-d", MARKUP)
        draft = {"project": project, "name": MARKUP, "type": "bug", "description": project}
        draft |= {"milestone": project, "labels": [MARKUP], "metadata": {project: project}}
        for tool, arguments in [("create_task", draft), ("query_tasks", {"displayId": 2}), ("check_in", {})]:
            view = self.chat.show(tool, arguments, width=320)
            expect(view.locator("h3")).to_have_text(MARKUP)
            expect(view.locator("img")).to_have_count(0)
            self.assertEqual(view.locator("html").evaluate("page => page.scrollWidth - page.clientWidth"), 0)
            self.transit("ask", "2", project, "--choice", MARKUP, "--author", "codex")

    def test_errors_and_empty_lists_are_put_in_words(self):
        for tool in ["query_tasks", "check_in", "create_task"]:
            draft = {"name": "Lost", "type": "bug"} if tool == "create_task" else {}
            view = self.chat.show(tool, {"project": "Nowhere"} | draft)
            expect(view.get_by_role("alert")).to_contain_text('"Nowhere"')
            expect(view.get_by_role("alert")).not_to_contain_text("{")
        view = self.chat.show("query_tasks", {"search": "nothing"})
        expect(view.locator("main")).to_have_text("No task matches.")
        self.chat.tell(method="ui/notifications/tool-cancelled", params={})
        expect(view.get_by_role("alert")).to_have_text("The call was cancelled.")

    def test_a_host_that_relays_no_calls_gets_no_buttons(self):
        self.hand_over(1, "Look")
        draft = {"project": "Orbit", "name": "Retry", "type": "bug"}
        for tool, arguments in [("query_tasks", {}), ("check_in", {}), ("create_task", draft)]:
            view = self.chat.show(tool, arguments, relays=False)
            expect(view.locator("h3")).to_have_text("Retry")
            expect(view.get_by_role("button")).to_have_count(0)

    def test_a_host_that_refuses_a_call_is_named(self):
        self.chat.refuses_calls = True
        view = self.chat.show("query_tasks")
        press(view, "Move to Planning")
        expect(view.get_by_role("alert")).to_have_text("The host did not pass this on: Denied")
        expect(view.locator(".badge")).to_have_text("Idea")

    def test_a_view_follows_its_host_and_reports_its_size(self):
        view = self.chat.show("query_tasks", theme="dark")
        expect(view.locator("article")).to_have_css("background-color", "rgb(31, 33, 39)")
        height = view.locator("html").evaluate("page => Math.ceil(page.getBoundingClientRect().height)")
        self.chat.heard(f"it.method === 'ui/notifications/size-changed' && it.params.height === {height}")
        variables = {"--color-background-primary": "rgb(1, 2, 3)", "--font-sans": "serif"}
        self.chat.tell(method="ui/notifications/host-context-changed", params={"styles": {"variables": variables}})
        expect(view.locator("article")).to_have_css("background-color", "rgb(1, 2, 3)")
        expect(view.locator("h3")).to_have_css("font-family", "serif")
        self.chat.tell(id="last", method="ui/resource-teardown", params={})
        self.assertEqual(self.chat.heard("it.id === 'last'")["result"], {})
