/* Which line of lmbench's becomes which metric. The guide gives the reasons. */
#include "results/lmbench/lmbench.h"

#define US "microseconds"
#define NS "nanoseconds"
#define MBS "MB/sec"

#define CALLS "System calls"
#define PROCESSES "Processes and signals"
#define THREADS "Threads and locks"
#define SWITCHES "Context switches and wake-ups"
#define TRIPS "Local round trips"
#define STREAMS "Local bandwidth"
#define MAPPINGS "Mappings and page faults"
#define MEMORY "Memory bandwidth"
#define LOADS "Memory latency"
#define PROCESSOR "Processor"
#define FILES "Disk and files"

#define ALWAYS .headline = "*"
#define DETAIL .headline = NULL
#define PAIR ALWAYS, .two_parties = true
#define SIZES(patterns) .headline = (patterns), .shape = BY_MB
#define TWO_SIZES SIZES("*=1m *=64m")

/* clang-format off */
#define OPERATION(type, op) \
	{type " " op, NS, OWN "lat_ops/" type "_" op, type " " op, PROCESSOR, DETAIL, .heading = type op}, \
	{type " " op " parallelism", "", OWN "par_ops/" type "_" op, \
	 type " " op " parallelism", PROCESSOR, DETAIL}
#define ARITHMETIC(type) \
	OPERATION(type, "add"), OPERATION(type, "mul"), OPERATION(type, "div")
#define STREAM(text, name, shown) \
	{text " bandwidth", MBS, OWN name, text, MEMORY, shown}, \
	{text " latency", NS, OWN name "/stat=element", text ": per element", MEMORY, DETAIL}

const struct lmbench_line lmbench_clock =
	{"", "MHz", "mhz/clock", "core clock", PROCESSOR, ALWAYS};
const struct lmbench_line lmbench_untitled_loads =
	{"", NS, OWN "lat_mem_rd/load", "load", LOADS, "*=4k *=64m", .shape = BY_STRIDE};
const struct lmbench_line lmbench_deletions =
	{"", "ops/s", OWN "lat_fs/delete", "delete a file", FILES, "*=0k", .shape = BY_FILES};

const struct lmbench_line lmbench_lines[] = {
	{"Simple syscall", US, "lat_syscall/null", "null call (getppid)", CALLS, ALWAYS, .heading = "nullcall"},
	{"Simple read", US, "lat_syscall/read", "read from /dev/zero", CALLS, ALWAYS},
	{"Simple write", US, "lat_syscall/write", "write to /dev/null", CALLS, ALWAYS},
	{"Simple fstat", US, "lat_syscall/fstat", "fstat", CALLS, ALWAYS},
	{"Simple stat", US, OWN "lat_syscall/stat", "stat, full path", CALLS, ALWAYS, .heading = "stat"},
	{"Simple open/close", US, OWN "lat_syscall/open", "open + close, full path", CALLS, ALWAYS, .heading = "openclos openclose"},
	{"Null syscall", US, OWN "lat_syscall/null", "null call", CALLS, ALWAYS, .heading = "nullsyscall"},
	{"Select on *[0-9] fd's", US, "lat_select/file", "select, file", CALLS, DETAIL, .heading = "100fdselct selct"},
	{"Select on *[0-9] tcp fd's", US, "lat_select/tcp", "select, TCP", CALLS, .headline = "*=100", .heading = "slcttcp selcttcp"},

	{"Signal handler installation", US, "lat_sig/install", "install a signal handler", PROCESSES, ALWAYS, .heading = "siginst"},
	{"Signal handler overhead", US, OWN "lat_sig/catch", "signal, less sending", PROCESSES, ALWAYS, .heading = "sighndl"},
	{"Protection fault", US, OWN "lat_sig/prot", "fault, less the signal", PROCESSES, ALWAYS, .heading = "protfault"},
	{"Procedure call", US, OWN "lat_proc/procedure", "procedure call", PROCESSES, DETAIL},
	{"Process fork+exit", US, OWN "lat_proc/fork", "fork + exit", PROCESSES, ALWAYS, .heading = "forkproc nullprocess"},
	{"Process fork+execve", US, OWN "lat_proc/exec", "fork + exec", PROCESSES, ALWAYS, .heading = "execproc simpleprocess"},
	{"Process fork+/bin/sh -c", US, OWN "lat_proc/shell", "fork + sh -c", PROCESSES, ALWAYS, .heading = "shproc /bin/shprocess"},
	{"Semaphore latency", US, "lat_sem/paired", "semaphore wait + raise", THREADS, PAIR},
	{"Fcntl lock latency", US, "lat_fcntl/files", "lock + unlock of two files", THREADS, PAIR},
	{"size=[0-9]*k*", US, "lat_ctx/switch", "switch", SWITCHES, "*=[28]/size=0k *=16/size=64k", BY_PROCS, true, .heading = "[0-9]*p/[0-9]*k* [28]-procctxsw"},

	{"Pipe latency", US, "lat_pipe/rtt", "pipe", TRIPS, PAIR, .heading = "pipe"},
	{"Fifo latency", US, "lat_fifo/rtt", "named pipe", TRIPS, PAIR},
	{"AF_UNIX sock stream latency", US, "lat_unix/rtt", "AF_UNIX socket", TRIPS, PAIR, .heading = "afunix"},
	{"UDP latency using *", US, "lat_udp/rtt", "UDP", TRIPS, PAIR, .heading = "udp"},
	{"TCP latency using *", US, "lat_tcp/rtt", "TCP", TRIPS, PAIR, .heading = "tcp"},
	{"RPC/udp latency using *", US, OWN "lat_rpc/udp", "Sun RPC, UDP", TRIPS, PAIR, .heading = "rpc/udp"},
	{"RPC/tcp latency using *", US, OWN "lat_rpc/tcp", "Sun RPC, TCP", TRIPS, PAIR, .heading = "rpc/tcp"},
	{"TCP/IP connection cost to *", US, OWN "lat_connect/connect", "TCP connect", TRIPS, PAIR, .heading = "tcpconn"},
	{"UNIX connection cost", US, OWN "lat_unix_connect/connect", "AF_UNIX connect", TRIPS, PAIR},

	{"Pipe bandwidth", MBS, "bw_pipe/stream", "pipe", STREAMS, PAIR, .heading = "pipe"},
	{"AF_UNIX sock stream bandwidth", MBS, "bw_unix/stream", "AF_UNIX socket", STREAMS, PAIR, .heading = "afunix"},
	{"Socket bandwidth using *", MBS, OWN "bw_tcp/stream", "TCP", STREAMS, PAIR, .heading = "tcp"},
	{"Socket bandwidth using *", MBS, OWN "bw_tcp/writes", "TCP writes", STREAMS, "*=10m *=10000000", BY_MB, .two_parties = true},
	{"Avg xfer: * millisecs,", MBS, OWN "lat_http/pages", "HTTP, small pages", STREAMS, DETAIL},
	{"read bandwidth", MBS, OWN "bw_file_rd/io_only", "file reread", STREAMS, SIZES("*=16m")},
	{"read open2close bandwidth", MBS, OWN "bw_file_rd/open2close", "file open + reread", STREAMS, SIZES(NULL)},
	{"Mmap read bandwidth", MBS, OWN "bw_mmap_rd/mmap_only", "mapped file reread", STREAMS, SIZES("*=16m")},
	{"Mmap read open2close bandwidth", MBS, OWN "bw_mmap_rd/open2close", "file open + map + reread", STREAMS, SIZES(NULL)},

	{"mappings", US, OWN "lat_mmap/map", "mmap, partly touched", MAPPINGS, SIZES("*=4m")},
	{"Pagefaults on *", US, OWN "lat_pagefault/file", "fault, per file page", MAPPINGS, ALWAYS, .heading = "pagefault"},
	{"File * write bandwidth", "KB/sec", OWN "lmdd/write", "write a file", FILES, ALWAYS},
	{"File system latency", "ops/s", OWN "lat_fs/create", "create a file", FILES, "*=0k", .shape = BY_FILES},

	{"libc bcopy unaligned", MBS, OWN "bw_mem/bcopy", "libc copy", MEMORY, TWO_SIZES},
	{"libc bcopy aligned", MBS, OWN "bw_mem/bcopy_aligned", "libc copy, aligned", MEMORY, SIZES(NULL)},
	{"Memory bzero bandwidth", MBS, OWN "bw_mem/bzero", "libc zero", MEMORY, TWO_SIZES},
	{"unrolled bcopy unaligned", MBS, OWN "bw_mem/fcp", "scalar copy", MEMORY, SIZES("*=64m")},
	{"unrolled bcopy aligned", MBS, OWN "bw_mem/fcp_aligned", "scalar copy, aligned", MEMORY, SIZES(NULL)},
	{"Memory read bandwidth", MBS, OWN "bw_mem/frd", "scalar read", MEMORY, TWO_SIZES},
	{"Memory write bandwidth", MBS, OWN "bw_mem/fwr", "scalar write", MEMORY, TWO_SIZES},
	{"unrolled partial bcopy unaligned", MBS, OWN "bw_mem/cp", "copy every 4th int", MEMORY, SIZES(NULL)},
	{"Memory partial read bandwidth", MBS, OWN "bw_mem/rd", "read every 4th int", MEMORY, SIZES(NULL)},
	{"Memory partial write bandwidth", MBS, OWN "bw_mem/wr", "write every 4th int", MEMORY, SIZES(NULL)},
	{"Memory partial read/write bandwidth", MBS, OWN "bw_mem/rdwr", "update every 4th int", MEMORY, SIZES(NULL)},
	STREAM("STREAM copy", "stream/copy", DETAIL),
	STREAM("STREAM scale", "stream/scale", DETAIL),
	STREAM("STREAM add", "stream/add", DETAIL),
	STREAM("STREAM triad", "stream/triad", ALWAYS),
	STREAM("STREAM2 fill", "stream2/fill", DETAIL),
	STREAM("STREAM2 copy", "stream2/copy", DETAIL),
	STREAM("STREAM2 daxpy", "stream2/daxpy", DETAIL),
	STREAM("STREAM2 sum", "stream2/sum", DETAIL),

	{"Memory load latency", NS, "lat_mem_rd/stride", "strided load", LOADS, "*=128/size=4k *=128/size=64m", .shape = BY_STRIDE},
	{"Random load latency", NS, OWN "lat_mem_rd/random", "scattered load", LOADS, "*=64m", .shape = BY_STRIDE},
	{"Memory load parallelism", "", OWN "par_mem/loads", "loads in flight", LOADS, SIZES(NULL)},
	{"tlb", "pages", OWN "tlb/pages", "TLB reach", LOADS, DETAIL, .heading = "tlbpages"},

	OPERATION("integer", "bit"), ARITHMETIC("integer"), OPERATION("integer", "mod"),
	OPERATION("int64", "bit"), ARITHMETIC("int64"), OPERATION("int64", "mod"),
	ARITHMETIC("float"), ARITHMETIC("double"),
	{"uint64 add", NS, OWN "lat_ops/int64_add", "int64 add", PROCESSOR, DETAIL},
	{"float bogomflops", NS, OWN "lat_ops/float_mix", "float bogomflops", PROCESSOR, DETAIL, .heading = "floatbogo"},
	{"double bogomflops", NS, OWN "lat_ops/double_mix", "double bogomflops", PROCESSOR, DETAIL, .heading = "doublebogo"},

	/* Only a summary has these. It does not say at which size a figure was taken. */
	{NULL, US, OWN "lat_syscall/io", "null I/O", CALLS, ALWAYS, .heading = "nulli/o"},
	{NULL, MBS, OWN "bw_file_rd/io_only", "file reread", STREAMS, ALWAYS, .heading = "filereread"},
	{NULL, MBS, OWN "bw_mmap_rd/mmap_only", "mapped file reread", STREAMS, ALWAYS, .heading = "mmapreread"},
	{NULL, US, OWN "lat_mmap/map", "mmap, partly touched", MAPPINGS, ALWAYS, .heading = "mmaplat mmaplatency"},
	{NULL, US, OWN "lat_fs/create_time", "time to create a file", FILES, ALWAYS, .shape = BY_FILES, .heading = "0k*create 10k*create"},
	{NULL, US, OWN "lat_fs/delete_time", "time to delete a file", FILES, ALWAYS, .shape = BY_FILES, .heading = "*delete"},
	{NULL, MBS, OWN "bw_mem/bcopy", "libc copy", MEMORY, ALWAYS, .heading = "bcopy(libc)"},
	{NULL, MBS, OWN "bw_mem/fcp", "scalar copy", MEMORY, ALWAYS, .heading = "bcopy(hand)"},
	{NULL, MBS, OWN "bw_mem/frd", "scalar read", MEMORY, ALWAYS, .heading = "memread"},
	{NULL, MBS, OWN "bw_mem/fwr", "scalar write", MEMORY, ALWAYS, .heading = "memwrite"},
	{NULL, NS, OWN "lat_mem_rd/l1", "L1 cache", LOADS, ALWAYS, .heading = "l1$"},
	{NULL, NS, OWN "lat_mem_rd/l2", "L2 cache", LOADS, ALWAYS, .heading = "l2$"},
	{NULL, NS, OWN "lat_mem_rd/memory", "main memory, strided", LOADS, ALWAYS, .heading = "mainmem"},
	{NULL, NS, OWN "lat_mem_rd/random", "main memory, scattered", LOADS, ALWAYS, .heading = "randmem"},
	{NULL, NS, OWN "tlb/miss", "TLB miss", LOADS, ALWAYS, .heading = "tlb"},
	{NULL, "", OWN "par_mem/loads", "loads in flight", LOADS, DETAIL, .heading = "mempar"},
	{NULL, "bytes", OWN "line/size", "cache line", LOADS, DETAIL, .heading = "cacheline*"},
	{0}
};
/* clang-format on */
