import CLinux
import Glibc

/// Looks up character widths in the C library's table, which ncurses also uses.
package enum CharacterWidth {
  /// Switches the C library to UTF-8, once. False if the system has no such locale at all.
  package static let isAvailable: Bool = ["", "C.UTF-8", "en_US.UTF-8"].contains { (name: String) in
    setlocale(LC_CTYPE, name) != nil && String(cString: nl_langinfo(Int32(CODESET))) == "UTF-8"
  }

  /// Returns the number of cells that a scalar takes, or nil if it is a control character or unknown.
  package static func cells(of scalar: Unicode.Scalar) -> Int? {
    _ = isAvailable
    let width = wcwidth(wchar_t(scalar.value))
    return width < 0 ? nil : Int(width)
  }
}
