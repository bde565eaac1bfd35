import SystemKit

/// A count of the full run, cut down to `STRESS_PERCENT`.
func scaled(_ count: Int) -> Int { max(1, count * (Environment["STRESS_PERCENT"].flatMap { Int($0) } ?? 2) / 100) }

func tell(_ result: String) { print("stress: " + result) }
