import CNcurses
import SystemKit

/// Owns the terminal through ncurses: takes it over, copies grids to it, and gives it back.
package final class Screen {
  /// Bracketed paste, focus reports, and mouse presses and drags in SGR form.
  private static let modes: [Int] = [2004, 1004, 1002, 1006]

  package let depth: ColorDepth
  private let isUnicode: Bool
  /// Whether the terminal ignores title and link sequences that it does not support. The Linux console prints them.
  private let takesCommands: Bool
  private var title: String?
  private var shown: Grid?
  private var indices: [RGB: Int32] = [:]

  package init() throws(TerminalError) {
    guard File.standardInput.isTerminal, File.standardOutput.isTerminal else {
      throw TerminalError(description: "standard input or output is not a terminal")
    }
    isUnicode = CharacterWidth.isAvailable && Environment.localeIsUTF8
    let terminal = try TerminalType()
    let name = terminal.entry
    takesCommands = !["linux", "vt", "ansi", "cons"].contains(where: name.hasPrefix)
    Signals.rememberTerminalMode()
    let inTrueColor = terminal.needsTrueColorEntry ? TrueColor.withEntry { open_screen(TrueColor.entryName) } : nil
    guard (inTrueColor ?? open_screen(name)) != nil else {
      throw TerminalError(description: "ncurses cannot start on TERM=\(name)")
    }
    let colors = Environment["NO_COLOR"] == nil && has_colors() && start_color() == OK ? color_count() : 0
    if colors > 0 { use_default_colors() }
    depth = ColorDepth(colors: Int(colors))
    raw()
    noecho()
    nonl()
    typeahead(-1)
    // Until ncurses mode has been left once, ncurses makes a separate write for every cursor move.
    def_prog_mode()
    endwin()
    let reset = Self.setModes("l") + Self.string("sgr0") + Self.string("cnorm") + Self.string("rmcup")
    Signals.restoreTerminalOnCrash(writing: Array(reset.utf8))
    resume()
    if depth == .indexed || depth == .full { send("\u{1B}]11;?\u{1B}\\") }
  }

  package var size: Rect {
    let size = File.standardOutput.terminalSize ?? (80, 24)
    return Rect(width: size.columns, height: size.rows)
  }

  /// Restores the terminal to its original state. `resume` takes it over again.
  package func leave() {
    send(Self.setModes("l") + (title == nil ? "" : "\u{1B}[23;2t"))
    title = nil
    endwin()
  }

  /// Takes the terminal, and repaints all of it with the next grid.
  package func resume() {
    reset_prog_mode()
    send(Self.setModes("h"))
    shown = nil
  }

  /// Puts text on the clipboard, through the terminal (OSC 52).
  package func copy(_ text: String) { send("\u{1B}]52;c;\(text.base64)\u{7}") }

  /// Sets the window title. `leave` restores the original one.
  package func setTitle(_ text: String) {
    guard takesCommands, text != title else { return }
    send((title == nil ? "\u{1B}[22;2t" : "") + "\u{1B}]2;\(Line(text).rendered(colored: false))\u{1B}\\")
    title = text
  }

  package func ring() { send("\u{7}") }

  package func show(_ grid: Grid) {
    guard grid != shown else { return }
    if grid.bounds != shown?.bounds {
      resize_term(Int32(grid.bounds.height), Int32(grid.bounds.width))
      clearok(standard_window(), true)
      shown = nil
    }
    for (y, row) in grid.rows.enumerated() where row != shown?.rows[y] {
      // ncurses does not know which cells were painted over, so it must not assume that they are as it left them.
      if shown?.rows[y].contains(where: { needsPaintingOver($0.style) }) == true {
        wredrawln(standard_window(), Int32(y), 1)
      }
      var current: Style?
      for (x, cell) in row.enumerated() {
        guard let glyph = cell.glyph else { continue }
        if cell.style != current { select(cell.style) }
        current = cell.style
        mvaddstr(Int32(y), Int32(x), isUnicode ? glyph.text : glyph.ascii)
      }
    }
    if let cursor = grid.cursor {
      move(Int32(cursor.y), Int32(cursor.x))
    } else {
      curs_set(0)
    }
    refresh()
    paintOver(grid)
    if grid.cursor != nil { curs_set(1) }
    shown = grid
  }

  private func select(_ style: Style) {
    let flags: [(Style.Attributes, attr_t)] = [
      (.bold, ATTRIBUTE_BOLD), (.dim, ATTRIBUTE_DIM), (.reverse, ATTRIBUTE_REVERSE), (.underline, ATTRIBUTE_UNDERLINE),
      (.italic, ATTRIBUTE_ITALIC),
    ]
    // Terminals show bold black as grey.
    let wanted = style.foreground == .indexed(0) ? style.attributes.subtracting(.bold) : style.attributes
    let attributes = flags.reduce(0) { wanted.contains($1.0) ? $0 | $1.1 : $0 }
    let front = number(style.foreground)
    let back = number(style.background ?? .standard)
    var pair = depth == .none || (front < 0 && back < 0) ? 0 : max(0, alloc_pair(front, back))
    attr_set(attributes, 0, &pair)
  }

  private func number(_ color: Color) -> Int32 {
    switch color {
    case .standard: return -1
    case .indexed(let index): return Int32(index)
    // A direct-colour terminal takes the values below 256 for palette entries.
    case .rgb(let color) where depth == .full: return Int32(color.value < 256 ? color.value | 256 : color.value)
    case .rgb(let color):
      let index = indices[color] ?? Int32(color.paletteIndex())
      indices[color] = index
      return index
    }
  }

  private func needsPaintingOver(_ style: Style) -> Bool {
    (style.link != nil && takesCommands) || (style.attributes.contains(.struck) && !Self.string("smxx").isEmpty)
  }

  /// Repaints the cells that have a link or are struck through, directly, because ncurses supports neither.
  private func paintOver(_ grid: Grid) {
    var text = ""
    for (y, row) in grid.rows.enumerated() {
      var x = 0
      while x < row.count {
        let style = row[x].style
        guard needsPaintingOver(style) else {
          x += 1
          continue
        }
        let run = row[x...].prefix { $0.style == style }
        let colors = [("setaf", number(style.foreground)), ("setab", number(style.background ?? .standard))]
        text += Self.string("cup", Int32(y), Int32(x)) + Style(.standard, style.attributes).escapeSequence
        text += colors.filter { $0.1 >= 0 }.map { Self.string($0.0, $0.1) }.joined()
        text += style.link.wrapping(run.compactMap(\.glyph).map { isUnicode ? $0.text : $0.ascii }.joined())
        x = run.endIndex
      }
    }
    guard !text.isEmpty, !Self.string("sc").isEmpty else { return }
    send(Self.string("sc") + text + Self.string("rmxx") + Self.string("rc"))
  }

  private func send(_ text: String) {
    do { try File.standardOutput.write(text) } catch {
      // The terminal is gone. The next read finds that out and ends the program.
    }
  }

  private static func setModes(_ letter: String) -> String { modes.map { "\u{1B}[?\($0)\(letter)" }.joined() }

  /// Returns a terminfo string without its padding. It is empty if the terminal lacks the capability.
  private static func string(_ name: String, _ first: Int32 = 0, _ second: Int32 = 0) -> String {
    capability(name, first, second).map { String(String(cString: $0).prefix { $0 != "$" }) } ?? ""
  }
}
