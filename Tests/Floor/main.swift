import Glibc

// The least that a saved write can cost: a process that locks a file, appends a line and flushes it.
let file = open(CommandLine.arguments[1], O_WRONLY | O_CREAT | O_APPEND, 0o600)
let line = [UInt8](repeating: 0x0A, count: 400)
let isSaved = flock(file, LOCK_EX) == 0 && write(file, line, line.count) == line.count && fdatasync(file) == 0
exit(isSaved ? 0 : 1)
