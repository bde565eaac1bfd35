/// A view in front of the board.
enum Layer {
  case filter(FilterPanel)
  case detail(DetailPanel)
  case form(Form)
  case page(Page)
  case settings(SettingsScreen)
  case completed(CompletedView)
  case report(ReportView)

  var fillsScreen: Bool {
    switch self {
    case .settings, .completed, .report: true
    case .filter, .detail, .form, .page: false
    }
  }
}
