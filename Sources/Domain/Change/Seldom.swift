/// Keeps a large value that is seldom present on the heap, so that its owner stays small.
///
/// A store holds hundreds of thousands of changes. Most of the time and memory of reading them goes into copying, and
/// an ordinary optional takes its full size even when it is nil.
@propertyWrapper
package enum Seldom<Value: Equatable & Sendable>: Equatable, Sendable {
  case absent
  indirect case present(Value)

  package init(wrappedValue: Value?) { self = wrappedValue.map(Self.present) ?? .absent }

  package var wrappedValue: Value? {
    get { if case .present(let value) = self { value } else { nil } }
    set { self = Seldom(wrappedValue: newValue) }
  }
}
