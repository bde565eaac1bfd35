package struct Point: Equatable, Sendable {
  package var x: Int
  package var y: Int

  package init(x: Int, y: Int) {
    self.x = x
    self.y = y
  }
}

/// A rectangle of cells. Its sides are never negative.
package struct Rect: Equatable, Sendable {
  package let x: Int
  package let y: Int
  package let width: Int
  package let height: Int

  package init(x: Int = 0, y: Int = 0, width: Int, height: Int) {
    self.x = x
    self.y = y
    self.width = max(0, width)
    self.height = max(0, height)
  }

  /// One past the last column.
  package var right: Int { x + width }
  /// One past the last row.
  package var bottom: Int { y + height }

  package func contains(_ point: Point) -> Bool { (x..<right).contains(point.x) && (y..<bottom).contains(point.y) }

  package func inset(left: Int = 0, top: Int = 0, right: Int = 0, bottom: Int = 0) -> Rect {
    Rect(x: x + left, y: y + top, width: width - left - right, height: height - top - bottom)
  }

  package func inset(x: Int, y: Int = 0) -> Rect { inset(left: x, top: y, right: x, bottom: y) }

  /// Returns some rows, counted from the top. Rows outside this rectangle are cut off.
  package func rows(_ offset: Int, count: Int = 1) -> Rect {
    Rect(x: x, y: y + offset, width: width, height: offset < 0 ? 0 : min(count, height - offset))
  }

  package var lastRow: Rect { rows(height - 1) }

  package func centered(width wanted: Int, height tall: Int) -> Rect {
    let newWidth = min(wanted, width)
    let newHeight = min(tall, height)
    return Rect(x: x + (width - newWidth) / 2, y: y + (height - newHeight) / 2, width: newWidth, height: newHeight)
  }

  /// Splits the rectangle into equal columns, with one cell between them.
  package func columns(_ count: Int) -> [Rect] {
    (0..<count).map { index in
      let start = (width + 1) * index / count
      let end = (width + 1) * (index + 1) / count
      return Rect(x: x + start, y: y, width: end - start - 1, height: height)
    }
  }
}

extension Int {
  /// Returns the nearest valid index into `count` items, or 0 if there are none.
  package func clamped(below count: Int) -> Int { Swift.max(0, Swift.min(self, count - 1)) }

  /// Returns this scroll offset, moved as little as it takes for a window of `height` rows to show `rows`.
  package func scrolled(toShow rows: Range<Int>, height: Int, total: Int) -> Int {
    Swift.min(Swift.max(self, rows.upperBound - height), rows.lowerBound).clamped(below: total - height + 1)
  }
}
