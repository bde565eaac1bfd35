extension SyncProblem {
  package var message: String {
    switch self {
    case .invalidAddress(let text, let flaw): "\(text.quoted) cannot be a remote: \(flaw.reason)."
    case .gitNotInstalled: "Sync needs the git program, and it is not on the PATH."
    case .cannotRunGit(let reason): reason.asSentence
    case .cannotCreateRepository(let path, let gitOutput): "Cannot create \(path): \(gitOutput)"
    case .noRoomForRepository(let path, let gitOutput):
      "There is not enough disk space for \(path). Git said: \(gitOutput)"
    case .repositoryBroken(let path, let reason): "Git failed in \(path): \(reason)"
    case .lockHeld(let holder): "Sync is waiting for \(holder). Resume that process if it is suspended, or end it."
    case .storeRepaired: "The store was repaired during the sync. Sync again."
    case .remoteFailed(let diagnosis, let remote, let gitOutput):
      "\(diagnosis.sentence(about: remote)) Git said: \(gitOutput)"
    case .localRemoteMissing(let path): "Cannot reach \(path): there is no git repository at that path."
    case .timedOut(let remote, let seconds): "Cannot reach \(remote): it did not answer in \(seconds) seconds."
    case .credentialHelperTimedOut(let remote, let seconds):
      "\(remote) asks for credentials, and your GIT_ASKPASS or credential helper did not answer in \(seconds) seconds."
    case .withoutSSHAgent(let refusal):
      refusal.message + " This process has no SSH_AUTH_SOCK, so it cannot reach your ssh agent. Some MCP clients leave "
        + "it out: pass it on in their settings, or keep a board open, which syncs for them."
    case .nothingPushed(let remote): "Git reported success, and pushed nothing to \(remote). Check your git settings."
    case .pushAlwaysRejected(let gitOutput):
      "The remote rejects the push, although no other machine has pushed meanwhile. Git said: \(gitOutput)"
    case .tooManyRejections(let count, let gitOutput):
      "The remote rejected \(count) pushes in a row. Git said: \(gitOutput)"
    case .foreignBranch(let missingFile):
      "The remote's branch \"transit\" has no \(missingFile), so it is not Transit's. It was left alone."
    case .newerFormat(let format, let supported):
      "The remote is in format \(format), newer than this Transit's format \(supported). Upgrade Transit."
    case .damagedFile(let path, let damage):
      "The remote file \(path) is damaged: \(damage.reason). Local data is untouched. "
        + "Revert the commit that changed it on the branch \"transit\"."
    case .lastRoundFailed(let savedMessage): "The remote can be read, but the last sync failed: \(savedMessage)"
    }
  }
}

extension SyncProblem.AddressFlaw {
  fileprivate var reason: String {
    switch self {
    case .blank: "it is blank"
    case .looksLikeOption: "it starts with \"-\", which git would take for an option"
    case .controlCharacter: "it holds a control character"
    }
  }
}

extension SyncProblem.Diagnosis {
  fileprivate func sentence(about remote: String) -> String {
    switch self {
    case .unreachable: "Cannot reach \(remote)."
    case .connectionLost: "Lost the connection to \(remote)."
    case .rateLimited: "\(remote) is limiting requests. Try again later."
    case .credentialsRefused: "\(remote) refused the credentials. Check that git can push there without a prompt."
    case .noRepository: "There is no git repository at \(remote). Check the address."
    case .accessDenied: "\(remote) refused access. It may be read-only for you."
    case .branchNameTaken:
      "\(remote) has a branch under \"transit/\", so git cannot create the branch \"transit\". Rename that branch."
    case .diskFull: "Cannot sync with \(remote): a disk is full."
    case .cannotStorePush:
      "\(remote) cannot store the push. Its disk may be full, or you may not have permission to write there."
    case .refused: "\(remote) refused the request."
    case .unknown: "Cannot sync with \(remote)."
    }
  }
}

extension SyncProblem.Damage {
  fileprivate var reason: String {
    switch self {
    case .noCounter: "it holds no counter"
    case .unreadableHeader: "its first line is unreadable"
    case .cutShort: "it is cut short"
    case .invalidLine(let line, let reason): "line \(line): \(reason)"
    }
  }
}
