import SystemKit
import TransitDomain
import TransitStore

extension ProjectService {
  /// A checkout that has been linked, and its project.
  package struct Link: Sendable {
    package let folder: String
    package let row: Row
    package let isNewProject: Bool
  }

  /// Links a checkout to the project that has its remote, or else its name. If there is none, it creates one.
  package func link(_ path: String, by actor: Actor) throws(TransitError) -> Link {
    let (checkout, folder) = try Self.checkout(at: path)
    let all = try store.read { try $0.projects().values.byName }
    let existing = try Self.project(for: checkout, in: folder, among: all)
    let row: Row
    if let existing {
      row = try update(.id(existing.project.id), ProjectEdit(repository: existing.newRepository), by: actor)
    } else {
      row = try create(Self.draft(for: checkout, in: folder), by: actor)
    }
    try remember(folder, asCheckoutOf: row.project)
    return Link(folder: folder, row: row, isNewProject: existing == nil)
  }

  /// Returns the project to offer on a first run. It is nil if there is a project already, or no checkout.
  package func suggestFirstProject(from checkout: Checkout) throws(TransitError) -> ProjectEdit? {
    guard try store.read({ try $0.projects().isEmpty }), let folder = try checkout.mainFolder()
    else { return nil }
    return try Self.draft(for: checkout, in: folder)
  }

  /// Changes a project, or creates one if `reference` is nil. The repository may be the path of a checkout, which is
  /// then linked to the project.
  package func save(_ edit: ProjectEdit, to reference: ProjectReference?, by actor: Actor) throws(TransitError) -> Row {
    var edit = edit
    var linkedFolder: String?
    if let text = edit.repository, let path = try Self.pathOfCheckout(text) {
      let (checkout, folder) = try Self.checkout(at: path)
      edit.repository = try checkout.remote() ?? folder
      linkedFolder = folder
    }
    let row = if let reference { try update(reference, edit, by: actor) } else { try create(edit, by: actor) }
    if let linkedFolder { try remember(linkedFolder, asCheckoutOf: row.project) }
    return row
  }

  /// Returns the path of the checkout that a repository's text stands for. Returns nil for a URL, a bare repository, and
  /// an absolute path that is in no checkout, since that may be a folder on another machine.
  private static func pathOfCheckout(_ repository: String) throws(TransitError) -> String? {
    let text = repository.trimmed
    let path = text.hasPrefix("~/") ? Environment.homeDirectory + text.dropFirst() : text
    guard !path.isEmpty else { return nil }
    if FileSystem.exists(path + "/.git") { return path }
    guard !FileSystem.exists(path + "/HEAD") else { return nil }
    if FileSystem.kind(of: path) == .folder, try Checkout(at: path).mainFolder() != nil { return path }
    return text.hasPrefix(".") ? path : nil
  }

  /// Returns the checkout that a path is in, with the folder of its first worktree.
  private static func checkout(at path: String) throws(TransitError) -> (checkout: Checkout, folder: String) {
    guard FileSystem.exists(path) else { throw .badInput(.noSuchFolder(path)) }
    let checkout = Checkout(at: path)
    guard let folder = try checkout.mainFolder() else {
      throw .cannotLink(.notACheckout(folder: FileSystem.resolved(path)))
    }
    return (checkout, folder)
  }

  /// Finds the existing project for a checkout. If it was found by its name or its folder, the remote to give it
  /// is returned too.
  private static func project(for checkout: Checkout, in folder: String, among all: [Project]) throws(TransitError)
    -> (project: Project, newRepository: String?)?
  {
    if let project = try only(of: checkout.projects(among: all), for: folder) {
      return (project, project.repository == folder ? try checkout.remote() : nil)
    }
    let ofThatName = all.named(name(of: folder))
    let remote = try checkout.remote() ?? folder
    let byName = ofThatName + all.named(RepositoryName(remote).baseName).filter { !ofThatName.contains($0) }
    // Earlier versions stored a relative path as it was typed, and such a path matches no checkout.
    let unlinked = byName.filter { $0.repository?.hasPrefix(".") ?? true }
    if let project = try only(of: unlinked, for: folder) { return (project, remote) }
    guard let taken = ofThatName.first, let repository = taken.repository else { return nil }
    throw .cannotLink(.otherRepository(folder: folder, project: taken.name, repository: repository))
  }

  /// Returns the one active project among the matches, or nil if there are no matches.
  private static func only(of matches: [Project], for folder: String) throws(TransitError) -> Project? {
    let active = matches.filter { !$0.isArchived }
    guard active.count < 2 else { throw .cannotLink(.severalProjects(folder: folder, names: active.map(\.name))) }
    if active.isEmpty, let archived = matches.first { throw .projectArchived(archived.name) }
    return active.first
  }

  private static func draft(for checkout: Checkout, in folder: String) throws(TransitError) -> ProjectEdit {
    let name = name(of: folder)
    // A README that cannot be read is no reason to refuse, since the description is only a suggestion.
    let description = (try? Readme.firstSentence(in: folder)) ?? "The \(name) repository"
    return ProjectEdit(name: name, description: description, repository: try checkout.remote() ?? folder)
  }

  /// Returns the folder's name. If the first worktree is a bare repository, such as `orbit.git` or `orbit/.bare`, the
  /// name is `orbit`.
  static func name(of folder: String) -> String {
    let name = folder.split(separator: "/").last { $0 != ".bare" } ?? ""
    return String(name.hasSuffix(".git") ? name.dropLast(".git".count) : name)
  }
}
