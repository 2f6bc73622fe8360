/* The numbers of system calls, with -1 for those that this architecture lacks. */
#ifndef TESTS_WITNESS_CALL_NUMBERS_H
#define TESTS_WITNESS_CALL_NUMBERS_H

#include <sys/syscall.h>

#ifndef SYS_open /* newer ones have only openat, ppoll and the like */
enum { SYS_open = -1, SYS_stat = -1, SYS_unlink = -1, SYS_rename = -1 };
enum { SYS_poll = -1, SYS_select = -1, SYS_epoll_wait = -1 };
#endif
#ifndef SYS_renameat
enum { SYS_renameat = -1 };
#endif

#endif
