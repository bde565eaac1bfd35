import CLinux
import Glibc

/// The C library's width table, which is also the one that ncurses goes by.
package enum CharacterWidth {
  /// Switches the C library to UTF-8, once. False if the system has no such locale at all.
  package static let isAvailable: Bool = ["", "C.UTF-8", "en_US.UTF-8"].contains { (name: String) in
    setlocale(LC_CTYPE, name) != nil && String(cString: nl_langinfo(Int32(CODESET))) == "UTF-8"
  }

  /// The cells that a scalar takes, or nil if it is a control character or unknown.
  package static func cells(of scalar: Unicode.Scalar) -> Int? {
    _ = isAvailable
    let width = wcwidth(wchar_t(scalar.value))
    return width < 0 ? nil : Int(width)
  }
}
