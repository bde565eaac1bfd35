import TerminalKit
import TestSupport
import Testing
import TransitDomain
import TransitPresentation
import TransitStore
import YAMLKit

extension FuzzTests {
  @Test func queries() throws {
    let box = try Sandbox()
    let task = try box.seed("Retry", metadata: ["labels": "ui", "due": "2026-01-01", "a": "b"]).summary
    let projects = try box.workspace.projects.active()
    let when = When(now: .current(), zone: .utc)
    let samples = [
      #"retry "failed phase" -status:idea,done project:"Orbit" priority:P1,none label:ui meta:a=b T-1"#,
      "older:90d since:14:30 created:2026-02-08 completed:fri due:3w,none is:overdue -milestone:none 2:15pm",
    ]
    fuzz("queries", count: 50_000, samples) { bytes, _ in
      let text = String(decoding: bytes, as: UTF8.self)
      #expect(text.hasPrefix(QueryCompletion(of: text, projects: projects, names: NamesInUse(of: [task])).stem))
      do throws(TransitError) {
        let query = try Query(text, when: when, projects: projects)
        try query.checkNames(against: NamesInUse(of: [task]))
        #expect(query.matches(task) == query.matches(task, text: task.searchableText))
      } catch {
        #expect(error.isRefusal)
      }
    }
  }

  @Test func checklists() {
    fuzz("checklists", count: 20_000, ["- [ ] a\r\n  1. [x] b\r> * [X] c\n\n- [ ]\n```\n- [x] d\n```\n+ [ ] [x]"]) {
      bytes, _ in
      let progress = Checklist(in: String(decoding: bytes, as: UTF8.self)).progress
      #expect(progress.done <= progress.total)
    }
  }

  @Test func yaml() {
    fuzz("YAML", count: 20_000, ["keys:\n  add: [N, \"+\"] # mine\n  edit: 'e'\nlist:\n  - {a: b}\n  - |\n    text\n"])
    { bytes, _ in
      do throws(YAMLError) { #expect(try YAML.read(bytes).line >= 1) } catch { #expect(!error.reason.isEmpty) }
    }
  }

  @Test func markdownAndDiffs() {
    let samples = [
      "# A\n> - [x] *b* `c`\n\n| d | e |\n|--|-:|\n| 写 | <https://f.example> |\n```\ng\n```",
      "diff --git a/x b/x\n@@ -1,2 +1,2 @@ f\n a\n-b c\n+b d\n\\ No newline\n",
    ]
    fuzz("Markdown and diffs", count: 20_000, samples) { bytes, _ in
      let rows = MarkdownLayout.rows(
        of: String(decoding: bytes, as: UTF8.self), palette: Palette(theme: .dark, depth: .indexed), width: 30)
      #expect(rows.allSatisfy { $0.line.width <= 30 })
      #expect(Diff(counts: Array("1\t1\tx\0".utf8), patch: bytes).files.count == 1)
    }
  }
}
