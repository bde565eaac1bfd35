// Declares the GNU extensions that Swift's Glibc module hides.
#include <malloc.h>
#include <spawn.h>
#include <stddef.h>

int pipe2(int descriptors[2], int flags);
int wcwidth(wchar_t character);
int posix_spawn_file_actions_addclosefrom_np(posix_spawn_file_actions_t *actions, int from);
int posix_spawn_file_actions_addchdir_np(posix_spawn_file_actions_t *actions, const char *path);

static const short SPAWN_NEW_SESSION = 0x80;
