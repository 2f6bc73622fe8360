#!/bin/sh
# The pipe, socket and RPC probes, and their servers. Every server here takes
# a free port, or lives in a network namespace of the test's own.
. scripts/tests/common.sh
PATH=$PATH:/usr/sbin:/sbin

network_probes='lat_tcp lat_udp lat_connect lat_rpc bw_tcp'
tab=$(printf '\t')

# has_figure METRIC UNIT
has_figure() {
	has "$T/out" "^$1${tab}[0-9.]*[1-9][0-9.]*$tab$2\$"
}

# started PROBE ADDRESS: sets $port from a server's greeting, and sees to its end.
started() {
	server=$1 address=$2
	port=$(sed -n 's/.* port \([0-9]*\)$/\1/p' "$T/out")
	[ -n "$port" ] || fail "no port in: $(cat "$T/out")"
	trap '[ -z "$port" ] || "$BIN/$server" -S "$address" --port "$port"' EXIT
}

# serve PROBE [OPTION...]
serve() {
	server=$1
	shift
	expect_status 0 "$BIN/$server" -s --port 0 --idle 20 "$@"
	started "$server" 127.0.0.1
}

stop() {
	expect_status 0 "$BIN/$server" -S "$address" --port "$port"
	stopped_port=$port port=
}

# client STATUS [OPTION...]
client() {
	client_status=$1
	shift
	expect_status "$client_status" "$BIN/$server" --tsv --port "$port" \
		"$@" "$address"
}

needs_namespaces() {
	needs unshare ip
	unshare -rn ip link set lo up 2>/dev/null || skip 'needs network namespaces'
}

messages_may_be_tiny_or_larger_than_buffers() {
	for command in 'lat_unix 1' 'lat_pipe 1m' 'lat_udp 65507' 'bw_pipe 3' 'bw_tcp 5m'; do
		expect_status 0 "$BIN/${command% *}" --tsv -N 1 -W 0 cpus=any -m "${command#* }"
		has "$T/out" "size=${command#* }[/$tab]"
	done
	expect_status 0 "$BIN/bw_unix" --tsv -N 1 -W 0 cpus=any -m 4k -M 1m
	has "$T/out" total=1m
}

p_selects_one_rpc_protocol() {
	expect_status 0 "$BIN/lat_rpc" --tsv -p tcp cpus=any
	has_figure lat_rpc/tcp/cpus=any ns
	lacks "$T/out" udp
}

bad_options_are_refused() {
	for options in '-m 0' '-m 65508' '--port 65536 -s' '-s -S localhost' '-s localhost' \
		'--listen 127.0.0.1' '--idle 5' '--port 5' '--port 0 localhost'; do
		# shellcheck disable=SC2086 # several words
		expect_status 2 "$BIN/lat_udp" $options
	done
	expect_status 2 "$BIN/bw_tcp" -m 17m
	expect_status 2 "$BIN/lat_rpc" -p sctp
}

servers_outlast_bad_clients_and_serve_several() {
	for probe in $network_probes; do
		serve "$probe"
		has "$T/out" 'serves 127\.0\.0\.1 port'
		expect_status 0 "$BIN/tests/bad_peer" client "$port" \
			"$BIN/$probe" --tsv -N 1 -P 2 --port "$port" 127.0.0.1
		has "$T/out" "^$probe/"
		stop
	done
}

packets_come_at_the_size_and_rate_ordered() {
	serve cpu_recv
	client 0 --size 100 --rate 50 --ms 200
	name=cpu_recv/packets/size=100/rate=50/ms=200/cpus=any
	has_figure $name ns
	has_figure $name/stat=cpu %
	has "$T/out" "^$name/stat=lost${tab}1\\.0*$tab"
	has "$T/err" 'stat=lost: .*an upper bound'
	# A late sender reaches less, but none sends more.
	has "$T/out" "^$name/stat=reached$tab([1-4]?[05]|50)(\.0*)?$tab"
	stop
}

a_port_has_one_server() {
	serve lat_tcp
	expect_status 1 "$BIN/lat_tcp" -s --port "$port"
	has "$T/err" "cannot listen on 127.0.0.1 port $port"
	stop
	expect_status 1 "$BIN/lat_tcp" -S 127.0.0.1 --port "$stopped_port"
	has "$T/err" 'no lat_tcp server answers'
	expect_status 0 "$BIN/lat_tcp" --port "$stopped_port" 127.0.0.1
}

an_idle_server_ends() {
	serve lat_udp --idle 1
	process=$(sed 's/.*process \([0-9]*\).*/\1/' "$T/out")
	waited=0
	# A container may have nothing that reaps it.
	while kill -0 "$process" && ! grep -q ') Z' "/proc/$process/stat"; do
		[ $((waited += 1)) -lt 20 ] || fail 'the server is still there'
		sleep 1
	done
	port=
}

servers_speak_ipv6() {
	"$BIN/lat_rpc" -s --listen ::1 --port 0 --idle 20 >"$T/out" || skip 'needs IPv6'
	started lat_rpc ::1
	client 0
	has_figure lat_rpc/udp/cpus=any ns
	has_figure lat_rpc/tcp/cpus=any ns
	stop
}

# fails_with PROBE FAULT MESSAGE [OPTION]
fails_with() {
	expect_status 0 "$BIN/tests/bad_peer" server "$1" "$2"
	started "$1" 127.0.0.1
	client 1 ${4:+"$4"}
	has "$T/err" "$3"
	lacks "$T/out" "${tab}[0-9]"
	stop
}

a_faulty_server_gives_no_figure() {
	fails_with lat_udp loss 'datagram was lost'
	fails_with lat_udp number 'not the echo'
	fails_with lat_rpc echo 'RPC reply is not for the call' udp
	fails_with bw_tcp content 'arrived changed'
	fails_with bw_tcp surplus 'lost or gained bytes'
}

rpcinfo_calls_our_server() {
	needs rpcinfo
	serve lat_rpc
	program=$((0x2f5a0001))
	universal=127.0.0.1.$((port / 256)).$((port % 256))
	for transport in tcp udp; do
		# With no version given, it learns the range from our mismatch reply.
		expect_status 0 rpcinfo -a "$universal" -T $transport $program
		has "$T/out" "program $program version 1 ready and waiting"
		expect_status 1 rpcinfo -a "$universal" -T $transport $program 2
		has "$T/err" 'low version = 1, high version = 1'
		expect_status 1 rpcinfo -a "$universal" -T $transport $((program + 1)) 1
		has "$T/err" 'Program unavailable'
	done
	stop
}

connections_use_up_no_ports() {
	needs_namespaces
	# shellcheck disable=SC2016 # for the inner shell
	expect_status 0 unshare -rn sh -ec 'ip link set lo up
		"$1" cpus=any
		cat /proc/net/tcp' sh "$BIN/lat_connect"
	# 06 is TIME_WAIT. A reset that races with the server's close leaves a rare 05.
	lacks "$T/out" '^ *[0-9]+: [^ ]+ [^ ]+ 06 '
}

no_loopback_is_a_skip() {
	needs_namespaces
	expect_status 77 unshare -rn "$BIN/lat_tcp" cpus=any
	has "$T/err" 'no loopback network'
}

probes_measure_between_two_namespaces() {
	needs_namespaces
	needs nsenter
	unshare -rn ip link add near type veth peer name far 2>/dev/null || skip 'needs veth'
	cat >"$T/two.sh" <<-'END'
		mkfifo "$T/ready"
		unshare -n sh -c 'echo >"$T/ready"; exec sleep 60' &
		far=$!
		trap 'kill $far' EXIT
		read -r _ <"$T/ready"
		ip link add near type veth peer name far netns $far
		ip address add 192.0.2.1/24 dev near
		ip link set near up
		nsenter -t $far -n sh -ec 'ip address add 192.0.2.2/24 dev far
			ip link set far up'
		for probe; do
			nsenter -t $far -n "$BIN/$probe" -s --listen 192.0.2.2 --idle 20
			"$BIN/$probe" --tsv -N 1 192.0.2.2
			"$BIN/$probe" -S 192.0.2.2
		done
		"$BIN/lat_tcp" 192.0.2.2 || echo "status $? with no server"
	END
	export BIN T
	# shellcheck disable=SC2086 # several words
	expect_status 0 unshare -rn sh -e "$T/two.sh" $network_probes
	for metric in lat_tcp/rtt lat_udp/rtt lat_connect/connect lat_rpc/udp lat_rpc/tcp; do
		has_figure $metric/peer=remote ns
	done
	has_figure bw_tcp/stream/peer=remote MB/s
	has "$T/out" 'status 1 with no server'
}

run_tests packets_come_at_the_size_and_rate_ordered \
	messages_may_be_tiny_or_larger_than_buffers p_selects_one_rpc_protocol \
	bad_options_are_refused servers_outlast_bad_clients_and_serve_several \
	a_port_has_one_server an_idle_server_ends servers_speak_ipv6 \
	a_faulty_server_gives_no_figure rpcinfo_calls_our_server \
	connections_use_up_no_ports no_loopback_is_a_skip \
	probes_measure_between_two_namespaces
