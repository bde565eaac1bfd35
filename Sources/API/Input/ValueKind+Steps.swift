import JSONKit
import TransitApplication
import TransitDomain

extension ValueKind<[SpecDraft.Step]> {
  static var steps: Self {
    let names = ["name", "description", "project"]
    let item: JSON = [
      "type": "object", "properties": .object(JSONObject(names.map { ($0, ["type": "string"]) })), "required": ["name"],
    ]
    return Self(
      expectation: "an array of objects with name, and optionally description and project",
      schema: ["type": "array", "items": item]
    ) { json, _ in
      let steps = json.array?.compactMap { step -> SpecDraft.Step? in
        guard let name = step["name"].string,
          step.object?.members.allSatisfy({ names.contains($0.key) && ($0.value.string != nil || $0.value.isNull) })
            == true
        else { return nil }
        return SpecDraft.Step(
          name: name, description: step["description"].string,
          project: step["project"].string?.unlessBlank.map(ProjectReference.init))
      }
      return steps?.count == json.array?.count ? steps : nil
    }
  }
}

extension SpecDraft.Step {
  /// Reads the JSON array that `update-status` takes as `steps`.
  package static func list(in json: JSON) throws -> [SpecDraft.Step] {
    try ValueKind.steps.value(of: json, called: "steps")
  }
}
