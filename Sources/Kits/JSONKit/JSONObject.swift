/// The members of a JSON object, in order.
package struct JSONObject: Equatable, Sendable, ExpressibleByDictionaryLiteral {
  package var members: [(key: String, value: JSON)]

  /// Labels the pairs one by one, because converting the whole array would use a slow dynamic cast.
  package init(_ members: [(String, JSON)] = []) { self.members = members.map { (key: $0.0, value: $0.1) } }
  package init(dictionaryLiteral elements: (String, JSON)...) { self.init(elements) }

  package static func == (left: JSONObject, right: JSONObject) -> Bool {
    left.members.elementsEqual(right.members) { $0.key == $1.key && $0.value == $1.value }
  }

  package static func + (left: JSONObject, right: JSONObject) -> JSONObject {
    var sum = left
    sum.members += right.members
    return sum
  }

  package var keys: [String] { members.map(\.key) }

  /// The first key that occurs more than once, if there is one.
  package var repeatedKey: String? {
    var seen: Set<String> = []
    return members.first { !seen.insert($0.key).inserted }?.key
  }

  package subscript(key: String) -> JSON? {
    get {
      for index in members.indices where members[index].key == key { return members[index].value }
      return nil
    }
    set {
      switch (members.firstIndex { $0.key == key }, newValue) {
      case (let index?, let value?): members[index].value = value
      case (let index?, nil): members.remove(at: index)
      case (nil, let value?): members.append((key, value))
      case (nil, nil): break
      }
    }
  }
}
