import TerminalKit
import TransitApplication
import TransitDomain
import TransitPresentation

/// The check-in in words: one section for each list that holds anything.
struct CheckInLayout {
  let console: Console
  let when: When

  func lines(for checkIn: CheckIn) -> [Line] {
    let listing = Listing(console)
    let start = when.zone.text(checkIn.since)
    let sections = [
      section("Needs you", checkIn.needsYou) { listing.lines(for: $0, at: when.now) },
      section("Working", checkIn.working) { listing.lines(forHeld: $0, at: when.now) },
      section("Queued", checkIn.queued) { listing.lines(for: $0, when) },
      section("Overdue", checkIn.overdue) { listing.lines(for: $0, when) },
      section("Finished since \(start)", checkIn.finished) { listing.lines(for: $0, when) },
      section("Projects", checkIn.projects, listing.lines(for:)),
    ]
    let calm = checkIn.needsYou.total == 0 ? [[Line("Nothing needs you.", console.palette.success)]] : []
    return Array((calm + sections.filter { !$0.isEmpty }).joined(separator: [Line()]))
  }

  private func section<Element>(_ title: String, _ list: CheckIn.Excerpt<Element>, _ rows: ([Element]) -> [Line])
    -> [Line]
  {
    guard list.total > 0 else { return [] }
    let palette = console.palette
    let heading = Line(title, palette.accent.bold) + Line("  \(list.total)", palette.secondary)
    let rest = list.total - list.shown.count
    return [heading] + rows(list.shown) + (rest > 0 ? [Line("and \(rest) more", palette.secondary)] : [])
  }
}
