import TransitCore
import TransitServices
import TransitStore
import TransitWorkspace

/// Shell completion. The scripts only pass the words on, and the command table answers.
enum Completion {
  enum Shell: String, CaseIterable {
    case bash, zsh, fish

    var script: String {
      switch self {
      case .bash:
        #"""
        # Completion for transit in bash.
        _transit() {
          local word words=() matches=()
          for word in "${COMP_WORDS[@]:1:COMP_CWORD}"; do
            [[ $word == = ]] && continue
            word=${word#[\"\']}
            word=${word%[\"\']}
            words+=("--word=${word//\\/}")
          done
          [[ ${COMP_WORDS[COMP_CWORD]} == = ]] && words+=(--word=)
          mapfile -t matches < <(command transit complete "${words[@]}" 2>/dev/null)
          COMPREPLY=()
          if [[ ${matches[0]} == :path ]]; then
            compopt -o default 2>/dev/null
            return
          fi
          for word in "${matches[@]}"; do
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

  /// What the last of `words` may become. The single answer `:path` leaves it to the shell's own file names.
  static func candidates(after words: [String]) -> [String] {
    guard let typed = words.last, let reading = try? CommandLineReading(words.dropLast()) else { return [] }
    let command = reading.command
    var found: [String] = []
    var values = reading.awaiting?.values
    if values == nil, typed.hasPrefix("-") {
      found = (command.listedOptions + Option.global).map { "--" + $0.long }
    } else if values == nil {
      found = reading.operands.isEmpty ? command.children.compactMap(\.path.last) : []
      values = command.operands.dropFirst(reading.operands.count).first?.values
    }
    var store = Store(places: Places(home: try? reading[Global.home]))
    // A shell that waits for its completions looks frozen.
    store.whileWaiting = { if $0.length > .seconds(1) { try $0.giveUp() } }
    let workspace = Workspace(store: store, pushesInBackground: false)
    switch values {
    case .path: return [":path"]
    case .words(let list): found += list()
    case .project: found += ((try? workspace.projects.list(includingArchived: true)) ?? []).map(\.project.name)
    case .task:
      found += ((try? workspace.tasks.query(TaskSearch(TaskFilter(unfinishedOnly: true)))) ?? []).map(\.task.handle)
    case .free, nil: break
    }
    return found.filter { $0.caseFolded.hasPrefix(typed.caseFolded) }
  }
}
