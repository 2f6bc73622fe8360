#!/bin/sh
# lmbench's command lines, and the lines that its users' scripts scrape.
. scripts/tests/common.sh

n='[0-9]+\.[0-9]+'
us="[0-9]+\.[0-9]{4,} microseconds"

# prints 'COMMAND' REGEX: standard error, with ~ for each newline, is just that.
prints() {
	# shellcheck disable=SC2086 # several words
	set -- "$2" $1
	pattern=$1 probe=$2
	shift 2
	"$BIN/$probe" -N 1 -W 0 "$@" >"$T/out" 2>"$T/err"
	case $? in 0) ;; 77) return 0 ;; *) fail "$probe $*: $(cat "$T/err")" ;; esac
	{ sed 's/^/>/' "$T/out" && cat "$T/err"; } | tr '\n\t' '~,' >"$T/line"
	echo >>"$T/line"
	has "$T/line" "^$pattern~\$"
}

enter() {
	export OSGAUGE_FORMAT=lmbench
	cd "$T" && awk 'BEGIN { for (i = 0; i < 200000; i++) print i }' >f
}

latencies() {
	enter
	prints 'lat_syscall null' "Simple syscall: $us"
	prints 'lat_syscall -P 2 write' "Simple write: $us"
	prints 'lat_syscall open f' "Simple open/close: $us"
	prints 'lat_proc procedure' "Procedure call: $us"
	prints 'lat_proc shell' "Process fork\+/bin/sh -c: $us"
	prints 'lat_sig prot f' "Protection fault: $us"
	prints 'lat_select file' "Select on 200 fd's: $us"
	prints 'lat_select -n 10 tcp' "Select on 10 tcp fd's: $us"
	prints 'lat_ctx -s 16 2 4' "~\"size=16k ovr=$n~2 $n~4 $n"
	prints lat_pipe "Pipe latency: $us"
	prints lat_fifo "Fifo latency: $us"
	prints 'lat_unix -m 64' "AF_UNIX sock stream latency: $us"
	prints 'lat_tcp -m 1 localhost' "TCP latency using localhost: $us"
	prints 'lat_udp 127.0.0.1' "UDP latency using 127.0.0.1: $us"
	prints 'lat_rpc -p tcp localhost' "RPC/tcp latency using localhost: $us"
	prints 'lat_connect localhost' "TCP/IP connection cost to localhost: $us"
	prints lat_unix_connect "UNIX connection cost: $us"
	prints 'lat_mmap -r -C 512k f' "0.524288 $n"
	prints 'lat_pagefault f' "Pagefaults on f: $us"
	prints 'lat_fs -s 4k -n 20 .' '4k,20,[0-9]+,[0-9]+'
	prints 'lat_cmd true' "lat_cmd: $us"
	prints 'lat_usleep 100' "usleep 100 microseconds: $us"
	prints 'lat_usleep -u itimer 50' "itimer 50 microseconds: $us"
}

bandwidths() {
	enter
	prints 'bw_pipe -m 4k -M 1m' "Pipe bandwidth: $n MB/sec"
	prints bw_unix "AF_UNIX sock stream bandwidth: $n MB/sec"
	prints 'bw_tcp localhost' "0.065536 $n MB/sec"
	prints 'bw_file_rd 1m io_only f' "1.05 $n"
	prints 'bw_mmap_rd -C 512 open2close f' "0.000512 $n"
	prints 'bw_mem 1m fcp conflict' "1.05 $n"
	prints 'stream -M 1m' "(~?STREAM [a-z]+ latency: $n nanoseconds~STREAM [a-z]+ bandwidth: $n MB/sec){4}"
	prints 'lmdd if=internal of=g bs=8k count=1k fsync=1 label=x:' "x:8.3886 MB in $n secs, $n MB/sec"
}

hardware() {
	enter
	prints 'lat_mem_rd 1k 16 64' "\"stride=16~0.00049 $n~0.00073 $n~0.00098 $n~~\"stride=64(~$n $n){3}"
	prints 'lat_mem_rd -t 1k 16' "\"stride=16(~$n $n){3}"
	prints lat_ops "integer bit: $n nanoseconds(~[a-z0-9]+ [a-z]+: $n nanoseconds){15}"
	prints mhz ">[0-9]+ MHz, $n nanosec clock"
	prints 'mhz -c' ">$n"
	prints 'tlb -M 4m' 'tlb: [0-9]+ pages'
	prints 'line -M 1m' '>[0-9]+'
	prints 'par_mem -M 8k' "0.004096 $n~0.008192 $n"
}

the_option_does_the_same_and_tsv_overrides_the_variable() {
	prints 'lat_syscall --lmbench fstat' "Simple fstat: $us"
	enter
	prints 'lat_syscall --tsv null' ">lat_syscall/null,$n,ns"
	OSGAUGE_FORMAT=other
	expect_status 2 "$BIN/lat_syscall"
}

# Every number becomes 9, and a line like the one before it goes.
shape() {
	sed 's/[0-9][0-9]*/9/g; /^\.\.\.$/d' "$1" | uniq
}

stop_servers() {
	"$BIN/lat_unix_connect" -S
	"$BIN/lat_http" -S localhost "$port"
} 2>/dev/null

# Leaves its port in $port.
start_lmhttp() {
	expect_status 0 "$BIN/lmhttp" 0
	port=$(sed 's/.* //' "$T/out")
	trap stop_servers EXIT
}

lmbenchs_command_lines_print_its_lines() {
	awk -v to="$T/example" '
		/^    \$ / { name = to (100 + ++count); print substr($0, 7) >(name ".sh") }
		/^    \$ / { close(name ".sh"); printf "" >(name ".shown"); next }
		/^    / && name { print substr($0, 5) >(name ".shown"); next }
		{ name = "" }' scripts/tests/lmbench_lines.txt
	enter
	ln -s "$BIN" bin
	start_lmhttp && stop_servers # for a free port
	for example in example*.sh; do
		command=$(sed "s/27308/$port/" "$example")
		PATH=$BIN:$PATH sh -c "$command" >printed 2>&1
		[ $? != 77 ] || continue
		[ "$(shape printed)" = "$(shape "${example%.sh}.shown")" ] ||
			fail "$command: $(cat printed)"
	done
}

one_copy_adds_no_line() {
	for source in bench/*.c; do
		probe=$BIN/$(basename "$source" .c)
		for format in --lmbench --tsv; do
			[ "$("$probe" --list $format -P 1 | wc -l)" -le \
				"$("$probe" --list $format | wc -l)" ] || fail "$probe $format -P 1"
		done
	done
	expect_status 0 "$BIN/bw_mem" --list -P 1 1m rd
	[ "$(wc -l <"$T/out")" -eq 1 ] || fail "$(cat "$T/out")"
}

# lists 'COMMAND' REGEX
lists() {
	# shellcheck disable=SC2086 # several words
	expect_status 0 "$BIN"/$1 --list
	has "$T/out" "$2"
}

other_work_has_another_name() {
	lists 'lat_sem --lmbench' '^lat_sem/paired/cpus=any'
	lists 'lat_fcntl --lmbench' '^lat_fcntl/files/cpus=any'
	lists lat_sem '^lat_sem/handoff/'
	lists lat_fcntl '^lat_fcntl/handoff/'
	lists 'bw_unix 4k' '/size=4k'
	lists 'bw_unix --message 2k' '/size=2k'
	lists 'lat_http --at 80 127.0.0.1' '^lat_http/get'
	lists 'tlb -L 128' '/line=128'
	expect_status 2 "$BIN/par_mem" -L 24 -M 8k
}

lmdd_keeps_appends_and_pipes() {
	cd "$T" && echo 123456 >long && printf ab >short
	expect_status 0 "$BIN/lmdd" if=short of=long notrunc
	expect_status 0 "$BIN/lmdd" if=short of=long append=1
	expect_status 0 "$BIN/lmdd" if=stdin of=stdout <long
	[ "$(cat out)" = "$(printf 'ab3456\nab')" ] || fail "$(cat out)"
	expect_status 2 "$BIN/lmdd" if=short append=1
	expect_status 2 "$BIN/lmdd" if=short of=long print=6
}

lmhttp_serves_only_its_own_directory() {
	mkdir "$T/root" "$T/root/sub" && cd "$T/root" || return
	echo page >sub/page && echo secret >../secret && echo secret >.hidden
	ln -s ../secret link && ln -s .. up && mkfifo fifo
	start_lmhttp
	cd "$T" && echo ./sub/page >list
	expect_status 0 "$BIN/lat_http" -N 1 -e 127.0.0.1 "$port" <list
	has out '^page$'
	for name in ../secret sub/../../secret "/$T/secret" link up/secret .hidden fifo sub; do
		echo "$name" >list
		expect_status 1 "$BIN/lat_http" -e 127.0.0.1 "$port" <list
		has err '404 Not Found'
	done
	printf '%05000d\n' 0 >list
	expect_status 1 "$BIN/lat_http" 127.0.0.1 "$port" <list
	has err '431 Request'
}

# A client that ignored the server would not stall when that is stopped.
the_unix_server_is_used_and_leaves_nothing() {
	expect_status 0 "$BIN/lat_unix_connect" -s --idle 20
	server=$(awk '{ print $3 }' "$T/out")
	expect_status 1 "$BIN/lat_unix_connect" -s
	kill -STOP "$server"
	"$BIN/lat_unix_connect" --lmbench --timeout 1 2>"$T/stalled"
	kill -CONT "$server"
	expect_status 0 "$BIN/lat_unix_connect" -S
	has "$T/stalled" 'timed out'
	expect_status 1 "$BIN/lat_unix_connect" -S
	[ -z "$(ls -A "$T/.tmp")" ] || fail 'the server left files'
}

run_tests lmbenchs_command_lines_print_its_lines one_copy_adds_no_line \
	other_work_has_another_name lmdd_keeps_appends_and_pipes \
	lmhttp_serves_only_its_own_directory the_unix_server_is_used_and_leaves_nothing \
	latencies bandwidths hardware the_option_does_the_same_and_tsv_overrides_the_variable
