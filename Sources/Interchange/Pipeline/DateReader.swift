import TransitDomain

/// Reads the dates of one file, all in the same order of day and month.
struct DateReader {
  private let order: DateOrder?
  private let zone: Zone

  /// Without a given order, the file must prove one, or have no date that depends on it.
  init(for records: [SourceRecord], order given: DateOrder?, zone: Zone) throws(TransitError) {
    self.zone = zone
    var proofs: [DateOrder: ImportProblem.Occurrence] = [:]
    var doubt: ImportProblem.Occurrence?

    for record in records where given == nil {
      // A date that starts with its year leaves no doubt, which spares most files the second reading.
      for text in SourceField.dates.compactMap({ record[$0] }) + record.comments.compactMap(\.date)
      where Int(text.prefix(4)) == nil {
        guard let date = SpelledDate(text) else { continue }
        if let order = date.provenOrder, proofs[order] == nil {
          proofs[order] = ImportProblem.Occurrence(text, at: record.place)
        }
        if date.isAmbiguous, doubt == nil { doubt = ImportProblem.Occurrence(text, at: record.place) }
      }
    }
    if let dayFirst = proofs[.dmy], let monthFirst = proofs[.mdy] {
      throw .importFailed(.conflictingDateOrders(dayFirst: dayFirst, monthFirst: monthFirst))
    }
    order = given ?? proofs.keys.first
    if order == nil, let doubt {
      throw .importFailed(.invalidRecord(.ambiguousDate(doubt.text), at: doubt.place))
    }
  }

  func moment(_ text: String?) throws(RecordProblem) -> Timestamp? {
    guard let text else { return nil }
    guard let moment = SpelledDate(text)?.moment(order: order, zone: zone) else {
      throw .notADate(text, order: order?.rawValue)
    }
    return moment
  }

  /// A due date in ISO form: the day alone if it has no time. Text that is no date stays as it is.
  func normalized(_ text: String) -> String {
    guard let date = SpelledDate(text), let moment = date.moment(order: order, zone: zone) else { return text }
    return date.hasTime && zone.split(moment).time != 0 ? moment.text : zone.day(of: moment).text
  }
}
