import JSONKit

extension CodeRecord {
  /// A part that cannot be read counts as absent. So does a hash that is not one, since it may have come from a remote.
  init(json: JSON) {
    self.init()
    guard !json.isNull else { return }
    start = json["start"]["at"].timestamp.map { Start(commit: json["start"]["commit"].gitHash, date: $0) }
    if case let at = json["place"], !at.isNull {
      place = Place(
        branch: at["branch"].string, worktree: at["worktree"].string, machine: at["machine"].string,
        machineID: at["machineId"].string)
    }
    handed = CodeVersion(json: json["handed"])
    sentBack = CodeVersion(json: json["sentBack"])
    check = json["check"]["tree"].gitHash.map { Check(tree: $0, hasPassed: json["check"]["passed"] == true) }
    isOutdated = json["outdated"] == true
    switch json["merge"].string {
    case "untracked": mergeState = .untracked
    case "unmerged": mergeState = .unmerged
    case "merged": mergeState = .merged(base: json["into"].string ?? "", commit: json["as"].gitHash)
    default: break
    }
  }

  var json: JSON {
    guard self != CodeRecord() else { return .null }
    var object = JSONObject()
    object["start"] = start.map { .sparse(["commit": JSON($0.commit), "at": .string($0.date.preciseText)]) }
    object["place"] = place.map {
      .sparse([
        "branch": JSON($0.branch), "worktree": JSON($0.worktree), "machine": JSON($0.machine),
        "machineId": JSON($0.machineID),
      ])
    }
    object["handed"] = handed?.json
    object["sentBack"] = sentBack?.json
    object["check"] = check.map { ["tree": .string($0.tree), "passed": .bool($0.hasPassed)] }
    object["outdated"] = .bool(isOutdated)
    switch mergeState {
    case nil: break
    case .untracked: object["merge"] = "untracked"
    case .unmerged: object["merge"] = "unmerged"
    case .merged(let base, let commit):
      object = object + ["merge": "merged", "into": .string(base), "as": JSON(commit)]
    }
    return .sparse(object)
  }
}

extension CodeVersion {
  package init?(json: JSON) {
    guard let commit = json["commit"].gitHash, let tree = json["tree"].gitHash, let from = json["from"].gitHash else {
      return nil
    }
    self.init(commit: commit, tree: tree, from: from, uncommitted: json["uncommitted"].strings)
  }

  package var json: JSON {
    .sparse([
      "commit": .string(commit), "tree": .string(tree), "from": .string(from),
      "uncommitted": JSON(Array(uncommitted.prefix(Self.pathLimit))),
    ])
  }
}

extension JSON {
  fileprivate var gitHash: String? {
    string.flatMap { [40, 64].contains($0.utf8.count) && $0.allSatisfy { $0.isASCII && $0.isHexDigit } ? $0 : nil }
  }
}
