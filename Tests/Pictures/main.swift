import SystemKit
import TestSupport
import TransitDomain

// Makes the manual's pictures of the terminal. `make pictures` runs this under a virtual X display.
let box = try Sandbox()
let docs = Sandbox.repository + "/docs/"

let still = try Camera(box, width: 140, height: 36)
try still.take(docs + "board.png")
try still.terminal.press("i", "j")
try still.terminal.see("Merges cleanly")
try still.take(docs + "review.png")
still.close()

let (page, reader) = (try Tutorial("tutorial"), try Sandbox())
let guide = try Camera(reader, page.command(in: reader), width: 110, height: 20)
try page.follow(on: guide.terminal) { try guide.take(docs + $0) }
guide.close()

let plain: [(name: String, status: Status, project: String, type: TaskType)] = [
  ("Add a feed", .idea, "Blog", .feature), ("Compare run costs", .idea, "Orbit", .research),
  ("Describe the settings", .planning, "Orbit", .documentation), ("Dark theme", .spec, "Blog", .feature),
  ("Dates drift across time zones", .inProgress, "Orbit", .bug), ("Shrink the pictures", .inProgress, "Blog", .chore),
  ("Renew the domain", .done, "Blog", .chore),
]
for task in plain { try box.seed(task.name, task.status, project: task.project, type: task.type) }

var recording = Recording(try Camera(box, "transit", width: 120, height: 32))
try recording.hold(seconds: 2)
try recording.press("n", until: "New task")
for word in ["Cache ", "the ", "search ", "index"] {
  try recording.press(word, until: String(word.dropLast()), seconds: 0.25)
}
try recording.press("Enter", until: "Added T-")
try recording.press("L", until: "→ Planning")
try recording.press("D", until: "→ Done")
try recording.press("u", until: "Undone", seconds: 2)
try recording.cut { try Camera(box, width: 120, height: 32) }
try recording.hold(seconds: 2.5)
try recording.press("i", "j", until: "Merges cleanly", seconds: 2.5)
try recording.press("d", until: "@@", seconds: 3)
try recording.press("&", until: "Merged T-", seconds: 3)
try recording.save(docs + "demo.gif")
