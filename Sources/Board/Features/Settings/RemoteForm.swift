import TransitApplication
import TransitDomain
import TransitPresentation

/// The form that sets or removes the git remote for sync.
struct RemoteForm: FormContent {
  /// The current remote, without its credentials.
  private let shown: String?
  private var remote: TextControl

  init(in context: Context) {
    shown = context.data.sync.remote
    remote = TextControl(shown ?? "", placeholder: "URL or path; blank for none")
  }

  var title: String { "Sync remote" }
  var rows: [FormRow<Self>] { [FormRow("Git remote", \.remote, field: .remote)] }
  var savingNote: String? { "Checking the remote…" }

  func submit(in context: Context) -> Request? {
    guard let url = remote.changed(from: shown) else { return nil }
    return Request(kind: .write("the new remote"), lane: .network) { workspace in
      let account = try url.isBlank ? workspace.sync.forgetRemote() : workspace.sync.join(url)
      return [.inform(title: "Sync", account.sentences)]
    }
  }
}
