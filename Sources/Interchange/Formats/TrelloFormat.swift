import JSONKit
import TransitDomain

/// The JSON export of one Trello board.
struct TrelloFormat: JSONFormat {
  let title: String = "Trello"
  let tracker: ImportFormat? = .trello

  func recognizesEnvelope(of lists: JSONLists) -> Bool {
    lists.entries.first?.path == ["cards"] && lists.surroundings.contains { $0.title == "lists" }
  }

  /// Always nil, because a card cannot be read without the board around it.
  func confidence(inRecord record: JSON, at path: [String]) -> Confidence? { nil }

  func read(_ lists: JSONLists, into file: inout SourceFile) throws {
    let board = try TrelloBoard(lists, log: file.log)
    try file.readRecords(in: lists, using: TrelloBoard.usedKeys, reportingOthersAs: "board.") { card, record in
      board.read(card.json, into: &record)
    }
  }
}

/// The parts of a Trello export that its cards refer to.
private struct TrelloBoard {
  static let usedKeys: [String] = ["name", "lists", "checklists", "actions", "members", "customFields"]

  private static let creations: [String] = ["createCard", "copyCard", "emailCard", "convertToCardFromCheckItem"]

  private let name: String?
  private let lists: [String: JSON]
  private let members: [String: JSON]
  private let customFields: [String: JSON]
  /// The checklists and the actions, by the id of their card.
  private let checklists: [String?: [JSON]]
  private let actions: [String?: [JSON]]

  init(_ export: JSONLists, log: ImportLog) throws {
    func all(_ key: String) throws -> [JSON] { try export.surrounding(key).array ?? [] }
    func byID(_ key: String) throws -> [String: JSON] {
      Dictionary(try all(key).map { ($0["id"].string ?? "", $0) }) { first, _ in first }
    }
    name = try export.surrounding("name").string
    lists = try byID("lists")
    members = try byID("members")
    customFields = try byID("customFields")
    checklists = Dictionary(grouping: try all("checklists")) { $0["idCard"].string }
    let history = try all("actions")
    actions = Dictionary(grouping: history.reversed()) { $0["data"]["card"]["id"].string }
    let others = history.count { $0["type"] != "commentCard" }
    if others > 0 { log.leaveOut("actions other than comments", count: others) }
    if history.count >= 1000 {
      log.note("Trello exports only its last 1,000 actions, so older comments are not in the file.")
    }
  }

  func read(_ card: JSON, into record: inout SourceRecord) -> RecordOutcome {
    guard card["isTemplate"] != true else { return .skipped(reason: "template card") }
    let id = card["id"].string
    let fields: [(String, SourceField)] = [
      ("name", .name), ("desc", .description), ("due", .due), ("dateLastActivity", .updated), ("idShort", .id),
    ]
    for (key, field) in fields { record.add(card[key].scalarText, as: field, from: key) }
    record.add(card["shortUrl"].string, as: .metadata, from: "url")
    record.identity = id
    record.fallbackProject = name
    // The first eight hex digits of a Trello id are its creation time in seconds.
    let created = id.flatMap { $0.count == 24 ? Int($0.prefix(8), radix: 16) : nil }
    record.add(created.map { Timestamp(milliseconds: $0 * 1000).text }, as: .created, from: "id")
    for label in card["labels"].array ?? [] {
      record.add(label["name"].string?.unlessBlank ?? label["color"].string, as: .labels, from: "labels")
    }
    for member in card["idMembers"].array ?? [] {
      record.add(members[member.string ?? ""]?["fullName"].string ?? member.string, as: .metadata, from: "assignees")
    }
    readStatus(of: card, into: &record)
    readHistory(of: card, into: &record)
    readCustomFields(of: card, into: &record)
    readChecklists(of: card, into: &record)
    let links = (card["attachments"].array ?? []).map {
      "- " + [$0["name"].string, $0["url"].string].compactMap { $0 }.joined(separator: ": ")
    }
    record.addSection(links.joined(separator: "\n"), headed: "Attachments", from: "attachments")
    for action in id.flatMap({ actions[$0] }) ?? [] where action["type"] == "commentCard" {
      record.comments.append(
        SourceRecord.Comment(
          date: action["date"].string, author: author(of: action), text: action["data"]["text"].string ?? ""))
      record.noteUse(of: "actions", as: .comments)
    }
    let taken = [
      "id", "shortUrl", "labels", "idLabels", "idMembers", "idList", "closed", "dueComplete", "isTemplate",
      "customFieldItems", "idChecklists", "checklists", "attachments",
    ]
    record.leaveOut(restOf: card, at: "", taken: taken + fields.map(\.0))
    return .task
  }

  /// Sets the status from the card's list. A card that was archived before it was done counts as abandoned.
  private func readStatus(of card: JSON, into record: inout SourceRecord) {
    let list = lists[card["idList"].string ?? ""] ?? .null
    record.readList(list["name"].string, from: "list")
    let isArchived = card["closed"] == true || list["closed"] == true
    guard record.status?.isTerminal != true, isArchived || card["dueComplete"] == true else { return }
    record.status = card["dueComplete"] == true ? .done : .abandoned
    record.metadata["list"] = list["name"].string
    record[.status] = nil
    if record.status == .abandoned {
      record.log.note("Archived cards are imported as abandoned, unless their list means done.")
    }
  }

  /// Sets the card's creator, and the day on which it got its status. Its last activity may have been much later.
  private func readHistory(of card: JSON, into record: inout SourceRecord) {
    let history = (card["id"].string.flatMap { actions[$0] } ?? []).sorted {
      $0["date"].string ?? "" < $1["date"].string ?? ""
    }
    let creation = history.first { Self.creations.contains($0["type"].string ?? "") }
    record.add(
      creation.flatMap(author) ?? members[card["idMemberCreator"].string ?? ""]?["fullName"].string, as: .author,
      from: "actions")
    func date(ofLast isMeant: (JSON) -> Bool) -> String? { history.last { isMeant($0["data"]) }?["date"].string }
    let created = creation?["data"]["list"]["id"] == card["idList"] ? creation?["date"].string : nil
    let entered = date { $0["listAfter"]["id"].string != nil && $0["listAfter"]["id"] == card["idList"] } ?? created
    let ticked = date { $0["old"]["dueComplete"] == false } ?? card["dateCompleted"].string
    let archived = date { $0["old"]["closed"] == false } ?? card["dateClosed"].string
    let isByList = record[.status] != nil
    switch record.status {
    case .done: record.add(isByList ? entered ?? ticked : ticked, as: .finished, from: "actions")
    case .abandoned: record.add(isByList ? entered : archived, as: .cancelled, from: "actions")
    case .inProgress: record.add(entered, as: .started, from: "actions")
    default: break
    }
  }

  private func author(of action: JSON) -> String? {
    action["memberCreator"]["fullName"].string ?? members[action["idMemberCreator"].string ?? ""]?["fullName"].string
  }

  private func readCustomFields(of card: JSON, into record: inout SourceRecord) {
    for item in card["customFieldItems"].array ?? [] {
      let field = customFields[item["idCustomField"].string ?? ""] ?? .null
      let value = field["options"].array?.first { $0["id"] == item["idValue"] }?["value"] ?? item["value"]
      let title = field["name"].string ?? "custom field"
      let column = record.log.column(title)
      let isPlan = [.priority, .milestone, .type].contains(column.field)
      record.add(value.object?.members.first?.value.scalarText, as: isPlan ? column.field : .metadata, from: title)
    }
  }

  private func readChecklists(of card: JSON, into record: inout SourceRecord) {
    func inOrder(_ items: [JSON]) -> [JSON] {
      items.sorted { Double($0["pos"].text) ?? 0 < Double($1["pos"].text) ?? 0 }
    }
    for checklist in inOrder(card["id"].string.flatMap { checklists[$0] } ?? card["checklists"].array ?? []) {
      let items = inOrder(checklist["checkItems"].array ?? []).map { item in
        var child = record.subtask(under: "checklists")
        child[.name] = item["name"].string
        child[.due] = item["due"].string
        child.status = item["state"] == "complete" ? .done : .idea
        return child
      }
      record.adopt(items, from: "checklists", headed: checklist["name"].string?.unlessBlank ?? "Checklist")
    }
  }
}
