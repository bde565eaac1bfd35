import TransitDomain

/// Other tools' words for statuses and types.
package enum Vocabularies {
  package static let statuses: [(status: Status, words: [String])] = [
    (
      .idea,
      [
        "open", "new", "backlog", "triage", "pending", "waiting", "deferred", "pinned", "reopened", "not started",
        "icebox", "draft", "unscheduled", "ideas", "someday", "inbox",
      ]
    ),
    (
      .planning,
      ["to do", "planned", "selected for development", "next", "blocked", "on hold", "ready", "up next", "unstarted"]
    ),
    (.inProgress, ["doing", "started", "active", "hooked", "in development", "wip"]),
    (.readyForReview, ["review", "in review", "code review", "needs review"]),
    (.done, ["closed", "completed", "complete", "resolved", "finished", "fixed", "shipped", "released"]),
    (
      .abandoned,
      [
        "canceled", "cancelled", "deleted", "duplicate", "won't do", "won't fix", "not planned", "rejected", "declined",
        "cannot reproduce", "aborted", "withdrawn", "dropped", "discarded", "removed", "obsolete", "invalid",
        "not a bug", "out of scope", "works as designed",
      ]
    ),
  ]

  package static let types: [(type: TaskType, words: [String])] = [
    (.bug, ["defect", "incident"]),
    (.feature, ["story", "epic", "improvement", "enhancement", "new feature", "user story"]),
    (.chore, ["task", "sub-task", "maintenance", "refactor"]), (.research, ["spike", "question", "investigation"]),
    (.documentation, ["docs", "doc"]),
  ]

  /// The same in French, Spanish, German and Portuguese.
  private static let foreignStatuses: [(Status, String)] = [
    (
      .idea,
      """
      ouvert, ouverte, nouveau, rouvert, en attente, idée, abierto, abierta, nuevo, nueva, reabierta, pendiente, \
      offen, neu, erneut geöffnet, aberto, aberta, novo, reaberto, pendente
      """
    ),
    (
      .planning,
      """
      à faire, planifié, bloqué, sélectionné pour le développement, por hacer, tareas por hacer, bloqueado, \
      bloqueada, seleccionado para desarrollo, zu erledigen, Aufgaben, geplant, blockiert, zur Entwicklung \
      ausgewählt, a fazer, para fazer, tarefas pendentes, itens pendentes, selecionado para desenvolvimento
      """
    ),
    (
      .inProgress,
      """
      en cours, en curso, en progreso, en proceso, in Arbeit, in Bearbeitung, wird ausgeführt, em andamento, em \
      progresso, fazendo
      """
    ),
    (
      .readyForReview,
      """
      en revue, revue en cours, en cours de revue, en revisión, in Prüfung, wird überprüft, em revisão, em análise
      """
    ),
    (
      .done,
      """
      terminé, terminée, terminé(e), fait, fini, fermé, fermée, résolu, résolue, corrigé, hecho, listo, \
      finalizada, finalizado, terminado, terminada, completado, completada, cerrado, cerrada, resuelto, resuelta, \
      fertig, erledigt, geschlossen, gelöst, behoben, abgeschlossen, concluído, concluída, itens concluídos, \
      feito, pronto, fechado, fechada, resolvido
      """
    ),
    (
      .abandoned,
      """
      annulé, annulée, abandonné, abandonnée, rejeté, refusé, doublon, ne sera pas fait, ne pas faire, cancelado, \
      cancelada, rechazado, rechazada, descartado, duplicado, duplicada, no se hará, abgebrochen, abgelehnt, \
      verworfen, storniert, Duplikat, wird nicht gemacht, wird nicht behoben, rejeitado, não será feito
      """
    ),
  ]
  private static let foreignTypes: [(TaskType, String)] = [
    (.bug, "bogue, anomalie, error, fallo, Fehler, erro, defeito"),
    (
      .feature,
      """
      récit, fonctionnalité, amélioration, historia, mejora, funcionalidad, Funktion, Verbesserung, melhoria, \
      funcionalidade
      """
    ),
    (.chore, "tâche, sous-tâche, tarea, subtarea, Aufgabe, Unteraufgabe, tarefa, subtarefa"),
    (.research, "recherche, investigación, pesquisa"), (.documentation, "documentación, Dokumentation, documentação"),
  ]
  private static let foreignPriorities: [(Priority, String)] = [
    (
      .urgent,
      """
      urgente, critique, bloquant, la plus élevée, la plus haute, más alta, la más alta, muy alta, crítica, höchste, \
      dringend, kritisch, a mais alta, mais alta, immediate
      """
    ),
    (.high, "haute, élevée, majeure, alta, hoch"), (.medium, "moyenne, normale, media, mittel"),
    (
      .low,
      """
      basse, faible, mineure, la plus basse, baja, más baja, la más baja, niedrig, niedrigste, gering, baixa, a mais baixa, \
      mais baixa
      """
    ),
  ]

  private static let statusByKey: [String: Status] = lookup(statuses, foreignStatuses)
  private static let typeByKey: [String: TaskType] = lookup(types, foreignTypes)
  private static let priorityByKey: [String: Priority] = lookup([], foreignPriorities)

  /// Words that say that a cell has no value, and words for "no" that may stand before the column's own title.
  private static let emptyWords: Set<String> = Set(
    """
    -, --, ---, –, —, none, null, nil, n/a, NaN, undefined, not set, unset, unassigned, empty, blank, not applicable, no value, \
    aucun, aucune, aucun(e), néant, ninguno, ninguna, keine, keiner, kein, ohne, k. A., nenhum, nenhuma
    """.split(separator: ",").map { key($0.trimmed) })
  private static let negations: [String] = [
    "no", "without", "sans", "aucun", "aucune", "pasde", "sin", "ohne", "kein", "keine", "sem",
  ]

  /// A reason for closing a task says that the work was not done if its first words have one of these stems, or a word
  /// for "not" and soon afterwards one of `deniedStems`.
  private static let refusalStems: [String] = [
    "dup", "supersed", "obsolet", "wontfix", "wontdo", "cancel", "abandon", "reject", "declin", "descop", "unreproduc",
    "irrelevant", "redundant", "stale", "moot",
  ]
  private static let denials: [String] = [
    "not", "no", "wont", "cant", "cannot", "couldnt", "dont", "doesnt", "isnt", "never", "unable", "out",
  ]
  private static let deniedStems: [String] = [
    "do", "fix", "need", "plan", "repro", "relevan", "bug", "issue", "scope", "implement", "appl", "requir", "necess",
    "want", "worth", "pursu", "valid", "happen",
  ]

  /// Whether a cell only says that it has no value, as "None", "n/a" and "No milestone" do.
  static func isEmptyWord(_ text: String, under title: String) -> Bool {
    guard text.utf8.count <= 30, case let word = key(text) else { return false }
    if emptyWords.contains(word) { return true }
    return negations.contains {
      word.hasPrefix($0) && word.count > $0.count + 2 && key(title).hasPrefix(word.dropFirst($0.count))
        && key(title).count <= word.count - $0.count + 2
    }
  }

  /// Whether the reason for closing a task, which may be a whole sentence, says that the work was not done.
  static func isRefusal(_ reason: String) -> Bool {
    let clause = String(reason.prefix { !",:;.(–—\n".contains($0) }.split(separator: " - ").first ?? "")
    // As a reason, "Removed" describes what was done to the code.
    if status(clause) == .abandoned { return !["removed", "deleted", "dropped"].contains(key(clause)) }
    let words = clause.split(separator: " ").prefix(6).map { key(String($0)) }
    func has(_ stems: [String], among words: ArraySlice<String>) -> Bool {
      words.contains { stems.contains(where: $0.hasPrefix) }
    }
    // "Fixed the duplicate entries" names the work, so only what stands before the first other word counts.
    let rest = words.drop {
      [
        "closed", "closing", "marked", "as", "a", "this", "is", "it", "was", "we", "will", "could", "can", "does", "do",
        "decided", "now", "exact",
      ].contains($0)
    }
    let isByDesign =
      ["asintended", "asdesigned", "asexpected"].contains {
        key(clause) == "working" + $0 || key(clause) == "works" + $0
      } || key(clause) == "bydesign"
    let isNamed =
      has(refusalStems, among: rest.prefix(1))
      && (rest.count == 1 || ["of", "by", "in", "with", "as", "because", "since"].contains(rest.dropFirst().first))
    return isByDesign || isNamed
      || (denials.contains(rest.first ?? "") && has(deniedStems, among: rest.dropFirst().prefix(3)))
  }

  static func status(_ word: String) -> Status? { statusByKey[key(word)] }
  static func type(_ word: String) -> TaskType? { typeByKey[key(word)] }

  /// Reads a priority in any known language. A number or a symbol may be next to the word, as in "2 - High".
  static func priority(_ word: String) -> Priority? {
    let names = word.split { !$0.isLetter && !$0.isNumber }.filter { $0.allSatisfy(\.isLetter) }.joined()
    return Priority(spelled: word) ?? Priority(spelled: key(word)) ?? priorityByKey[key(names)]
      ?? (names.count > 1 ? Priority(spelled: names) : nil)
  }

  /// Reads the status in the name of a list or a heading. More text may follow it, as in "Done, week 3".
  static func listStatus(_ name: String) -> Status? {
    status(name) ?? name.split { ",:(-–—/|".contains($0) }.first.flatMap { status(String($0)) }
  }

  /// Reads an integer, even if a spreadsheet has rewritten it as "2.0".
  static func wholeNumber(_ text: String) -> Int? {
    Double(FoldedText(text.trimmed).text.replacing(",", with: ".")).flatMap { Int(exactly: $0) }
  }

  /// Returns the form in which words are compared: only letters and digits, without case or accents.
  static func key(_ word: String) -> String {
    let kept = FoldedText(word).text.filter { $0.isLetter || $0.isNumber }
    return kept.isEmpty ? word.trimmed : kept
  }

  private static func lookup<Word: Vocabulary>(_ table: [(Word, [String])], _ foreign: [(Word, String)]) -> [String:
    Word]
  {
    let lists = table + foreign.map { ($0.0, $0.1.split(separator: ",").map(String.init)) }
    let pairs = Word.allCases.map { ($0.rawValue, $0) } + lists.flatMap { value, words in words.map { ($0, value) } }
    return Dictionary(pairs.map { (key($0.0), $0.1) }) { first, _ in first }
  }
}
