import TransitDomain

/// Reads the dates of one file, which must all have the same order of day and month.
struct DateReader {
  private let order: DateOrder?
  private let zone: Zone

  /// Works out the order of day and month, unless one is given. It throws if the file's dates contradict each other, or
  /// if a date is ambiguous and no other date settles the order.
  init(for records: [SourceRecord], order given: DateOrder?, zone: Zone) throws(TransitError) {
    self.zone = zone
    var proofs: [DateOrder: ImportProblem.Occurrence] = [:]
    var ambiguous: ImportProblem.Occurrence?

    for record in records where given == nil {
      // A date that starts with its year is unambiguous. Skipping those saves parsing most files' dates twice.
      for text in SourceField.dates.compactMap({ record[$0] }) + record.comments.compactMap(\.date)
      where Int(text.prefix(4)) == nil {
        guard let date = SpelledDate(text) else { continue }
        if let order = date.provenOrder, proofs[order] == nil {
          proofs[order] = ImportProblem.Occurrence(text, at: record.place)
        }
        if date.isAmbiguous, ambiguous == nil { ambiguous = ImportProblem.Occurrence(text, at: record.place) }
      }
    }
    if let dayFirst = proofs[.dmy], let monthFirst = proofs[.mdy] {
      throw .importFailed(.conflictingDateOrders(dayFirst: dayFirst, monthFirst: monthFirst))
    }
    order = given ?? proofs.keys.first
    if order == nil, let ambiguous {
      throw .importFailed(.invalidRecord(.ambiguousDate(ambiguous.text), at: ambiguous.place))
    }
  }

  func moment(_ text: String?) throws(RecordProblem) -> Timestamp? {
    guard let text else { return nil }
    guard let moment = SpelledDate(text)?.moment(order: order, zone: zone) else {
      throw .notADate(text, order: order?.rawValue)
    }
    return moment
  }

  /// Returns a due date in ISO form, without a time if it has none. Text that is not a date is returned unchanged.
  func normalized(_ text: String) -> String {
    guard let date = SpelledDate(text), let moment = date.moment(order: order, zone: zone) else { return text }
    return date.hasTime && zone.split(moment).time != 0 ? moment.text : zone.day(of: moment).text
  }
}
