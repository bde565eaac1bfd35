import SystemKit

/// Some of the user's hooks, offered to git in a folder of their own.
///
/// That lets a command run exactly the hooks that the user's own command would, from their checkout, while it works in
/// another worktree. The hooks do not inherit the settings that the command was given.
struct Hooks {
  /// For each hook that git will look for, the user's hooks that it runs in turn.
  private let programs: [String: [String]]

  /// - Parameter source: The folder of the user's hooks.
  init(_ names: [String: [String]], in source: String) {
    programs = names.mapValues { $0.map { source + "/" + $0 }.filter(FileSystem.isExecutable) }.filter {
      !$0.value.isEmpty
    }
  }

  var isEmpty: Bool { programs.isEmpty }

  /// Writes the folder, and returns the setting that makes git use it.
  func install(in folder: String) throws -> String {
    try FileSystem.remove(folder)
    try FileSystem.makeDirectory(folder)
    for (name, paths) in programs {
      let calls = paths.map { "'" + $0.replacing("'", with: #"'\''"#) + #"' "$@" || exit"# }
      try File(folder + "/" + name, .replace).write((["#!/bin/sh", "unset GIT_CONFIG_PARAMETERS"] + calls).asLines)
      try FileSystem.giveOwnerAllRights(to: folder + "/" + name)
    }
    return "core.hooksPath=" + folder
  }
}
