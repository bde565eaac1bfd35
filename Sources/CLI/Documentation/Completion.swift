import SystemKit
import TransitApplication
import TransitDomain

/// Shell completion. Each shell's script passes the typed words to `transit complete`, which answers from the command
/// table.
enum Completion {
  enum Shell: String, CaseIterable {
    case bash, zsh, fish

    var script: String {
      switch self {
      case .bash:
        #"""
        # Completion for transit in bash.
        _transit() {
          local word words=() matches=() glue= lead=
          for word in "${COMP_WORDS[@]:1:COMP_CWORD}"; do
            [[ $word == = ]] && continue
            word=${word#[\"\']}
            word=${word%[\"\']}
            # Bash parts a word at each colon, as in priority:high.
            if [[ $word == : || $glue ]] && ((${#words[@]})); then
              words[-1]+=${word//\\/}
              [[ $word == : ]] && lead=${words[-1]#--word=}
            else
              words+=("--word=${word//\\/}")
              lead=
            fi
            [[ $word == : ]] && glue=1 || glue=
          done
          [[ ${COMP_WORDS[COMP_CWORD]} == = ]] && words+=(--word=)
          mapfile -t matches < <(command transit complete "${words[@]}" 2>/dev/null)
          COMPREPLY=()
          if [[ ${matches[0]} == :path ]]; then
            compopt -o default 2>/dev/null
            return
          fi
          for word in "${matches[@]}"; do
            word=${word#"$lead"}
            # Inside single quotes the text is safe as it is, unless it would end them.
            if [[ ${COMP_WORDS[COMP_CWORD]} != \'* ]]; then
              if [[ ${COMP_WORDS[COMP_CWORD]} == \"* ]]; then
                [[ $word == *[\"\$\`\\!]* ]] && continue
              else
                printf -v word %q "$word"
              fi
            elif [[ $word == *\'* ]]; then
              continue
            fi
            COMPREPLY+=("$word")
          done
        }
        complete -F _transit transit

        """#
      case .zsh:
        #"""
        #compdef transit
        _transit() {
          local -a typed matches
          typed=("${(@Q)words[2,CURRENT-1]}" "${(Q)PREFIX}")
          matches=(${(f)"$(command transit complete "--word=${^typed[@]}" 2>/dev/null)"})
          if [[ $matches[1] == :path ]]; then _files; else compadd -M 'm:{a-zA-Z}={A-Za-z}' -- $matches; fi
        }
        if [[ $funcstack[1] == _transit ]]; then _transit "$@"; else compdef _transit transit; fi

        """#
      case .fish:
        #"""
        # Completion for transit in fish.
        function __transit_complete
            set -l current (commandline -ct | string unescape)
            set -l before (commandline -opc)
            set -l matches (command transit complete --word=$before[2..] "--word=$current" 2>/dev/null)
            if test "$matches[1]" = :path
                __fish_complete_path "$current"
            else
                string join \n -- $matches
            end
        end
        complete -c transit -f -a '(__transit_complete)'

        """#
      }
    }
  }

  /// Returns the completions of the last word. The single answer `:path` tells the shell to complete file names itself.
  static func candidates(after words: [String]) -> [String] {
    guard let typed = words.last, let reading = try? CommandLineReading(words.dropLast()) else { return [] }
    let command = reading.command
    var found: [String] = []
    var values = reading.awaiting.map { [$0.values] } ?? []
    if values.isEmpty, typed.hasPrefix("-") {
      found = (command.listedOptions + Option.global).map { "--" + $0.long }
    } else if values.isEmpty {
      found = reading.operands.isEmpty ? command.children.compactMap(\.path.last) : []
      values = reading.nextOperands.map(\.values)
    }
    // Give up quickly on a locked store, because a shell that waits for completions looks frozen.
    let workspace = Workspace(home: try? reading[Global.home]).waiting { $0.length <= .seconds(1) }
    if case .path = values.first { return [":path"] }
    // If the store cannot be read, offer nothing. Running the command will report the reason.
    found += values.flatMap { (try? choices(for: $0, typed: typed, in: workspace)) ?? [] }
    let start = FoldedText(typed).text
    return found.filter { FoldedText($0).text.hasPrefix(start) }
  }

  private static func choices(for values: Completable, typed: String, in workspace: Workspace) throws -> [String] {
    switch values {
    case .free, .path: return []
    case .words(let list): return list()
    case .project: return try workspace.projects.list(includingArchived: true).map(\.project.name)
    case .task: return try workspace.tasks.query(TaskSearch(TaskFilter(unfinishedOnly: true))).map(\.task.typedID)
    case .names(let kind): return try workspace.tasks.namesInUse(includingFinished: false).sorted(kind)
    case .query:
      let names = try workspace.tasks.namesInUse(includingFinished: false)
      let completion = QueryCompletion(of: typed, projects: try workspace.projects.active(), names: names)
      // A shell adds a space after a completed word, so a query key is completed together with its values.
      guard completion.isKey, completion.candidates.count == 1 else {
        return completion.candidates.map { completion.stem + $0 }
      }
      return try choices(for: .query, typed: completion.stem + completion.candidates[0], in: workspace)
    }
  }
}
