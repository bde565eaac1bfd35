import Testing
import TransitDomain

struct SearchTests {
  private func finds(_ text: String, in name: String) -> Bool {
    TaskFilter(search: text).matches(TaskSummary(id: UUID(), name: name, projectID: UUID(), created: noon))
  }

  @Test(arguments: [
    ("Straße", "Große Straße"), ("strasse", "Straße"), ("kapı", "Kapı açık"), ("KAPI", "kapı"),
    ("istanbul", "İstanbul"),
    ("cafe", "Café"), ("café", "CAFE\u{301}"), ("é", "cafe"), ("lodz", "Łódź"), ("ΟΔΟΣ", "οδός"), ("елка", "Ёлка"),
    ("api", "ＡＰＩ"), ("file", "ﬁle"), ("میخواهم", "می\u{200C}خواهم"), ("한글", "\u{1112}\u{1161}\u{11AB}글"),
  ])
  func caseAndAccentsNeverMatter(text: String, name: String) { #expect(finds(text, in: name)) }

  @Test(arguments: [("하", "한"), ("か", "が"), ("कि", "का"), ("cafes", "Café")])
  func otherLettersStayApart(text: String, name: String) { #expect(!finds(text, in: name)) }
}
