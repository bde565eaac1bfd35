import TransitDomain

/// The sample spec, which has steps in two projects.
enum DemoSpec {
  static var draft: SpecDraft? { SpecDraft(text: text, steps: steps) }

  private static let text: String = """
    ## The problem
    A new preview has an empty database, so every reviewer types in the same test data.

    ## The approach
    Take an anonymous snapshot each night, and restore it when a preview starts.

    | Table | In the snapshot |
    |---|---|
    | `users` | 200 rows, with made-up names |
    | `orders` | The last week |
    | `events` | None, because it is **too large** |

    ```sh
    harbor snapshot restore --preview "$BRANCH"
    ```

    ## Left out
    Snapshots of uploaded files.

    ## Checklist
    - [ ] No real name is in a snapshot
    - [ ] A preview starts in under a minute
    """

  private static let steps: [SpecDraft.Step] = [
    SpecDraft.Step(name: "Take a nightly snapshot", description: "Replace each name on the way."),
    SpecDraft.Step(name: "Restore it into new previews"),
    SpecDraft.Step(name: "Alert when a snapshot is old", project: .name("Lantern")),
  ]
}
