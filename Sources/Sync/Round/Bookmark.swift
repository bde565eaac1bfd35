import JSONKit
import TransitDomain
import TransitStore

/// Records how far the journal and the remote are known to agree, so that the next round handles only what is newer.
package struct Bookmark: Equatable, Sendable {
  /// The remote's head after the last successful round. It held every journal entry before `end`.
  let head: RemoteHead
  let end: Snapshot.Position
  /// The sequence numbers of entries after `end` that the remote held as well.
  let alsoPublished: Range<Int>
  /// The journal's last entry at the end of that round. If it is gone, the journal was replaced and the bookmark is
  /// invalid.
  let landmark: Snapshot.Landmark?

  func isValid(in snapshot: Snapshot) -> Bool {
    end.journalID == snapshot.position.journalID && landmark.map(snapshot.has) ?? true
  }
}

extension Bookmark {
  init(json: JSON) throws(FormatError) {
    func number(_ key: String) throws(FormatError) -> Int { try required(json[key].int, key) }
    self.init(
      head: RemoteHead(commit: try required(json["commit"].string, "commit"), counter: try number("counter")),
      end: Snapshot.Position(
        journalID: try required(json["journal"].uuid, "journal"), offset: try number("offset"),
        entryCount: try number("entries"),
        localCount: try number("local")),
      alsoPublished: try number("alsoFrom")..<number("alsoTo"), landmark: Snapshot.Landmark(json: json["landmark"]))
  }

  var json: JSON {
    [
      "commit": .string(head.commit), "counter": .int(head.counter), "journal": JSON(end.journalID),
      "offset": .int(end.offset),
      "entries": .int(end.entryCount), "local": .int(end.localCount), "alsoFrom": .int(alsoPublished.lowerBound),
      "alsoTo": .int(alsoPublished.upperBound), "landmark": landmark?.json ?? .null,
    ]
  }
}
