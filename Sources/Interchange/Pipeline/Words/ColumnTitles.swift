/// The titles that tools and people give their columns, in English, French, Spanish, German and Portuguese.
enum ColumnTitles {
  private static let fields: [String: (field: SourceField, rank: SourceColumn.Rank)] = {
    var fields: [String: (field: SourceField, rank: SourceColumn.Rank)] = [:]
    for (rank, table) in [(SourceColumn.Rank.weak, weak), (.usual, usual), (.first, first)] {
      for (field, titles) in table {
        for key in keys(titles) { fields[key] = (field, rank) }
      }
    }
    return fields
  }()

  /// What happened on a date. A title may put one of `datePrefixes` before it, one of `dateSuffixes` after it, or both.
  private static let dateStems: [String: SourceField] = {
    let stems: [SourceField: String] = [
      .created:
        "created, creation, create, création, créé, creación, creado, erstellt, Erstellung, Erstellungs, criação, criado",
      .finished:
        "completed, completion, closed, closing, resolved, finished, done, clôture, terminé, cierre, finalización, Abschluss, abgeschlossen, erledigt, conclusão",
      .cancelled: "canceled, cancelled, cancellation, annulation, cancelación, cancelamento",
      .updated:
        "updated, update, modified, modification, changed, change, edited, edit, mise à jour, mis à jour, modifié, modificación, modificado, actualización, actualizado, Änderung, Änderungs, geändert, bearbeitet, Aktualisierung, aktualisiert, modificação, atualização, atualizado",
      .due: "due, échéance, vencimiento, Fälligkeit, vencimento",
    ]
    return Dictionary(stems.flatMap { field, words in keys(words).map { ($0, field) } }) { first, _ in first }
  }()
  private static let datePrefixes: [String] =
    [""]
    + keys(
      "date, date of, date last, date of last, last, time, date de, date d', date de dernière, dernière, fecha, fecha de, última, fecha de última, Datum, Datum der, letzte, zuletzt, data de, data da, data da última"
    )
  private static let dateSuffixes: [String] =
    [""] + keys("date, time, date time, timestamp, at, on, UTC, le, el, Datum, am, em")

  /// Returns what a title means, given its `Vocabularies.key`.
  static func meaning(of key: String) -> (field: SourceField, rank: SourceColumn.Rank)? {
    if let known = fields[key] { return known }
    // A column that holds a list is titled in the singular as often as in the plural.
    for other in [key + "s", String(key.dropLast(key.hasSuffix("s") ? 1 : 0))] where other != "blocks" {
      if let field = fields[other]?.field, [.labels, .milestone, .after, .blocks, .comments].contains(field) {
        return (field, .weak)
      }
    }
    for prefix in datePrefixes where key.hasPrefix(prefix) {
      for suffix in dateSuffixes where key.hasSuffix(suffix) && !(prefix + suffix).isEmpty {
        if let field = dateStems[String(key.dropFirst(prefix.count).dropLast(suffix.count))] { return (field, .weak) }
      }
    }
    return nil
  }

  /// The standard metadata keys for translated titles, so that a format can look these columns up in any language.
  static let metadataKeys: [String: String] = Dictionary(
    keys("résolution, resolución, Lösung, resolução").map { ($0, "resolution") }
      + keys("catégorie d'état, catégorie de statut, categoría de estado, Statuskategorie, categoria do status").map {
        ($0, "status category")
      }
  ) { first, _ in first }

  /// The titles of the issue key column, which only Jira has.
  static let jiraKeys: Set<String> = Set(keys(jiraKey))

  private static let jiraKey: String = """
    issue key, work item key, clé de ticket, clé du ticket, clé de demande, clave de incidencia, clave de la \
    incidencia, Vorgangsschlüssel, chave da item, chave do item, chave do problema, chave da pendência
    """

  private static let first: [SourceField: String] = [
    .name: "title, titre, título, Titel", .description: "description, descripción, Beschreibung, descrição",
    .id: jiraKey, .status: "current state",
    .project: "project name, nom du projet, nombre del proyecto, Projektname, nome do projeto",
  ]

  private static let usual: [SourceField: String] = [
    .name: """
    name, summary, task, task name, task title, card name, issue title, résumé, nom, tâche, nom de la tâche, \
    resumen, nombre, tarea, nombre de la tarea, Zusammenfassung, Aufgabe, Aufgabenname, resumo, nome, tarefa, \
    nome da tarefa
    """,
    .description: """
    body, notes, details, desc, task description, card description, remarques, notas, detalles, Notizen, \
    detalhes, observações
    """,
    .status: "status, state, task status, état, statut, estado, Zustand, situação",
    .type: """
    type, issue type, task type, kind, work item type, work type, story type, tracker, type de ticket, type de \
    demande, tipo, tipo de incidencia, Typ, Vorgangstyp, tipo de item, tipo de problema
    """,
    .project: "project, projet, proyecto, Projekt, projeto",
    .id: "id, task id, key, clé, clave, Schlüssel, chave",
    .author: """
    creator, created by, author, reporter, créateur, rapporteur, auteur, creador, informador, autor, Ersteller, \
    criador, relator
    """,
    .priority: "priority, prio, priorité, prioridad, Priorität, prioridade",
    .milestone: """
    milestone, milestones, milestone name, milestone title, project milestone, fix version/s, fix versions, target version, jalon, versions corrigées, \
    version(s) corrigée(s), hito, versiones corregidas, Meilenstein, Lösungsversion, Lösungsversion(en), \
    Lösungsversionen, marco, versões corrigidas
    """,
    .labels: """
    labels, label, label names, tags, keywords, étiquettes, étiquette, libellés, mots-clés, etiquetas, etiqueta, palabras \
    clave, Stichwörter, Stichworte, Stichwort, Etiketten, Etikett, Schlagwörter, Schlagworte, rótulos, rótulo, marcadores, \
    palavras-chave
    """,
    .due: """
    due, due date, due at, due on, deadline, échéance, date d'échéance, date limite, vencimiento, fecha de \
    vencimiento, fecha límite, fällig, fällig am, Fälligkeit, Fälligkeitsdatum, prazo, data limite, data de \
    vencimento, data de entrega
    """,
    .created: """
    created, created at, created on, created date, creation date, date created, création, créé le, date de \
    création, creada, creado, fecha de creación, erstellt, erstellt am, Erstelldatum, criado, criado em, data de \
    criação
    """,
    .started: "started, started at",
    .finished: """
    completed, completed at, completed on, completed date, completion date, date completed, resolved, closed, \
    closed at, done, finished, résolu, résolue, terminé, terminé le, fait, resuelta, resuelto, completada, \
    completado, hecho, erledigt, erledigt am, gelöst, resolvido, concluído, concluída, concluído em, feito
    """,
    .cancelled: "canceled, cancelled",
    .updated: """
    updated, updated at, modified, last modified, last status change date, mise à jour, actualizada, \
    actualizado, aktualisiert, geändert, atualizado, atualizado(a)
    """,
    .after: """
    dependencies, dependency, depends, depends on, blocked by, predecessors, prerequisites, inward issue link (blocks), \
    dépend de, dépendances, bloqué par, lien de ticket entrant (blocks), depende de, dependencias, bloqueado por, \
    bloqueada por, Abhängigkeiten, abhängig von, blockiert durch, Vorgänger
    """,
    .blocks:
      "blocks, blocking, successors, outward issue link (blocks), lien de ticket sortant (blocks), bloque, bloquea, bloqueia",
    .comments: "comments, comment, commentaire, commentaires, comentario, comentarios, Kommentar, Kommentare",
    .checklist: "subtasks, checklist, checklist items, check items, steps, children, tasks, todos",
  ]

  private static let weak: [SourceField: String] = [
    .name:
      "title 1, title 2, title 3, title 4, subject, item, todo, headline, objet, sujet, asunto, Betreff, Thema, assunto",
    .description: "content, task content, text, note, contenu, contenido, Inhalt, conteúdo",
    .created:
      "created time, creation time, time created, date added, added, opened, opened at, create time, created date time",
    .started: "started on, started date, started time, activated date",
    .finished: """
    completed time, completion time, closed date, closed on, closed time, date closed, resolved at, resolved \
    date, resolution date, done at, done date, date done, finished at, accepted at, is done, is completed, \
    complete, checked, completed date time
    """,
    .cancelled: "canceled at, cancelled at",
    .updated: """
    updated on, updated date, updated time, date updated, last updated, modified at, modified date, modified \
    time, changed date, last edited time, last activity, date last activity
    """,
    .due: "due time, target date", .id: "issue id", .labels: "categorias",
  ]

  private static func keys(_ titles: String) -> [String] {
    titles.split(separator: ",").map { Vocabularies.key(String($0)) }
  }
}
