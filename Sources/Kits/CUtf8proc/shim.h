#include <stddef.h>
#include <utf8proc.h>

// A GNU extension that Swift's Glibc module hides.
void *memmem(const void *haystack, size_t haystack_length, const void *needle, size_t needle_length);

// Swift cannot combine the flags of a C enum.
static const utf8proc_option_t FOLDING = UTF8PROC_CASEFOLD | UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_IGNORE;
static const utf8proc_option_t COMPOSING = UTF8PROC_COMPOSE;
