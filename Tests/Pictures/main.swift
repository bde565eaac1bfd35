import SystemKit
import TestSupport

// Makes the manual's pictures of the terminal from the demo. `make pictures` runs this under a virtual X display.
let box = try Sandbox()
let docs = Sandbox.repository + "/docs/"

let still = try Camera(box, width: 140, height: 36)
try still.take(docs + "board.png")
try still.terminal.press("i", "j")
try still.terminal.see("Merges cleanly")
try still.take(docs + "review.png")
still.close()

var recording = Recording(try Camera(box, width: 120, height: 32))
try recording.hold(seconds: 2)
try recording.press("n", until: "New task")
for word in ["Cache ", "the ", "search ", "index"] {
  try recording.press(word, until: String(word.dropLast()), seconds: 0.25)
}
try recording.press("Enter", until: "Added T-")
try recording.press("L", until: "→ Planning")
try recording.press("f", until: "Lantern")
try recording.press("j", "j", "j", "Enter", until: "Filter (1)", seconds: 2)
try recording.press("Escape", "i", until: "Questions")
try recording.press("j", until: "Merges cleanly", seconds: 2.5)
try recording.press("d", until: "@@", seconds: 3)
try recording.press("&", until: "Merged T-", seconds: 3)
try recording.save(docs + "demo.gif")
