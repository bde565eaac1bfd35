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

extension Bookmark: StoredObject {
  package init(_ stored: inout StoredKeys<Self>) throws(FormatError) {
    head = RemoteHead(commit: try stored("commit", \.head.commit), counter: try stored("counter", \.head.counter))
    end = Snapshot.Position(
      journalID: try stored("journal", \.end.journalID), offset: try stored("offset", \.end.offset),
      entryCount: try stored("entries", \.end.entryCount), localCount: try stored("local", \.end.localCount))
    alsoPublished = try stored("alsoFrom", \.alsoPublished.lowerBound)..<stored("alsoTo", \.alsoPublished.upperBound)
    landmark = try stored("landmark", \.landmark)
  }
}
