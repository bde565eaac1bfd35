import TransitDomain

/// Something that has happened, which the app tells its views about.
enum ViewEvent: Sendable {
  case opened
  /// The views in front of this one have closed.
  case uncovered
  /// The store has changed. A view that reloads in response should use this timing.
  case dataChanged(Request.Timing)
  case timePassed
  case news(FeatureNews)
  case editorClosed(Result<String, TransitError>)
}
