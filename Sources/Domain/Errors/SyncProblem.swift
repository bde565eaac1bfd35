/// Why sync could not be set up, or why a round did not finish. No value in it holds credentials.
package enum SyncProblem: Equatable, Sendable {
  /// Why a text cannot be given to git as the address of a remote.
  package enum AddressFlaw: Sendable { case blank, looksLikeOption, controlCharacter }

  /// What git's output says about a fetch or a push that failed.
  package enum Diagnosis: Sendable {
    case unreachable, connectionLost
    case rateLimited, credentialsRefused
    case noRepository, accessDenied
    /// A branch such as `transit/x` prevents the branch `transit`.
    case branchNameTaken
    case diskFull, cannotStorePush
    /// The server hung up after giving a reason that Transit does not recognise.
    case refused
    case unknown
  }

  /// What is wrong with a file on the remote's branch.
  package enum Damage: Equatable, Sendable {
    case noCounter, unreadableHeader, cutShort
    /// `reason` is the parser's own description.
    case invalidLine(Int, reason: String)
  }

  case invalidAddress(String, AddressFlaw)

  // Problems on this machine.
  case gitNotInstalled
  /// `reason` is the system's own description.
  case cannotRunGit(reason: String)
  case cannotCreateRepository(path: String, gitOutput: String)
  case noRoomForRepository(path: String, gitOutput: String)
  /// Git failed in the private repository even after it was made anew.
  case repositoryBroken(path: String, reason: String)
  case lockHeld(holder: String)
  case storeRepaired

  // Problems with reaching the remote, or with being let in.
  case remoteFailed(Diagnosis, remote: String, gitOutput: String)
  case localRemoteMissing(path: String)
  case timedOut(remote: String, seconds: Int)
  case credentialHelperTimedOut(remote: String, seconds: Int)
  /// A login was refused in a process that cannot reach the user's ssh agent.
  indirect case withoutSSHAgent(SyncProblem)

  // Problems with a push.
  case nothingPushed(remote: String)
  /// The rejection looks like a lost race, but the branch has not moved.
  case pushAlwaysRejected(gitOutput: String)
  case tooManyRejections(count: Int, gitOutput: String)

  // Problems with what the remote holds.
  case foreignBranch(missingFile: String)
  case newerFormat(Int, supported: Int)
  case damagedFile(path: String, Damage)

  /// The remote can be read now, but the last round failed. The sync state keeps only that failure's message.
  case lastRoundFailed(savedMessage: String)
}
