import TestSupport
import Testing
import TransitApplication
import TransitDomain

@testable import TransitBoard

struct CommentSearchTests {
  private let box: Sandbox

  init() throws {
    box = try Sandbox()
    for name in ["Anchor", "Buoy", "Rust remover"] { try box.seed(name, .readyForReview) }
    try box.seed("Davit", .done, hoursAgo: 500)
    for number in [1, 4] { try box.edit(number, TaskEdit(comment: "There is RÚST on it")) }
  }

  @Test(arguments: [
    ("comment:rust", [1, 4]), ("-comment:rust", [2, 3]), (#"comment:"on it" is:open"#, [1]), ("rust", [3]),
    ("comment:paint,rust anchor", [1]), ("commit:rust", []),
  ]) func theCommentKeySearchesComments(query: String, numbers: [Int]) throws {
    #expect(try box.workspace.tasks.query(TaskSearch(query: query)).map(\.task.number) == numbers)
  }

  @Test(arguments: [nil, "inbox"]) func aSearchSaysWhenMoreTasksMatchInComments(screen: String?) throws {
    var board = BoardDriver(box, width: 160)
    if let screen { board.perform(screen) }
    board.perform("search")
    board.type("rust")
    try board.see("Rust remover", "1 more task matches in comments")
    try board.seeNo("Anchor", "Buoy")
    board.perform("clear-search", "search")
    board.type("comment:rust")
    board.perform("keep-search")
    try board.see("Anchor")
    try board.seeNo("Rust remover", "Buoy", "in comments")
    try board.elsewhere { try $0.edit(2, TaskEdit(comment: "Rust here too")) }
    try board.see("Buoy")
  }

  @Test func completedTasksAreSearchedByTheirCommentsToo() throws {
    var board = BoardDriver(box)
    board.perform("completed", "search")
    board.type("rust")
    try board.see("1 more task matches in comments")
    board.perform("clear-search", "search")
    board.type("comment:rust")
    try board.see("Davit")
  }
}
