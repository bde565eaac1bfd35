// Gives Swift the parts of ncurses that are macros or variadic.
#define NCURSES_WIDECHAR 1
#define NCURSES_NOMACROS 1
#include <curses.h>

static const attr_t ATTRIBUTE_BOLD = A_BOLD;
static const attr_t ATTRIBUTE_DIM = A_DIM;
static const attr_t ATTRIBUTE_REVERSE = A_REVERSE;
static const attr_t ATTRIBUTE_UNDERLINE = A_UNDERLINE;
static const attr_t ATTRIBUTE_ITALIC = A_ITALIC;

// From term.h, whose many macros would clash with other names.
int setupterm(const char *name, int descriptor, int *status);
extern const char *const boolnames[], *const numnames[], *const strnames[];

// The name of a standard flag, number or string by its place in a compiled entry, or NULL after the last.
static inline const char *flag_name(int index) { return boolnames[index]; }
static inline const char *number_name(int index) { return numnames[index]; }
static inline const char *string_name(int index) { return strnames[index]; }

// A terminfo string as it is stored, or NULL if the terminal lacks it.
static inline const char *stored_capability(const char *name) {
  const char *format = tigetstr(name);
  return format == (const char *)-1 ? NULL : format;
}

static inline SCREEN *open_screen(const char *name) { return newterm(name, stdout, stdin); }
static inline WINDOW *standard_window(void) { return stdscr; }
static inline int color_count(void) { return COLORS; }

// A terminfo string with its parameters filled in, or NULL if the terminal lacks it.
static inline const char *capability(const char *name, int first, int second) {
  const char *format = tigetstr(name);
  return format == NULL || format == (const char *)-1 ? NULL : tiparm(format, first, second);
}
