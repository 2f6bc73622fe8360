#!/bin/sh
# The ssh and pdsh lines of scripts/GUIDE, taken from that page.
# Every host is one sshd of our own on loopback, with keys made for the test.
. scripts/tests/common.sh
. scripts/tests/source_copy.sh

top=$PWD
PATH=$PATH:/usr/sbin

write_configs() {
	cat >"$T/sshd_config" <<-END
		ListenAddress 127.0.0.1
		HostKey "$T/host_key"
		AuthorizedKeysFile "$T/key.pub"
		AuthenticationMethods publickey
		PidFile none
		PermitRootLogin prohibit-password
		PermitUserRC no
		DisableForwarding yes
		StrictModes no
		SetEnv "HOME=$HOME" "PATH=$PATH" "TMPDIR=$T/.tmp" "OSGAUGE_SCRATCH=$T/.scratch" OSGAUGE_PROFILE=quick OSGAUGE_ROUNDS=2 OSGAUGE_ONLY=lat_syscall/null
	END
	cat >"$T/ssh_config" <<-END
		HostName 127.0.0.1
		KexAlgorithms curve25519-sha256
		HostKeyAlias ours
		UserKnownHostsFile "$T/known_hosts"
		StrictHostKeyChecking yes
		IdentityFile "$T/key"
		IdentitiesOnly yes
		IdentityAgent none
		BatchMode yes
	END
	echo "ours $(cat "$T/host_key.pub")" >"$T/known_hosts"
}

# Fails if the port is taken.
listen_on() {
	: >"$T/sshd.log"
	"$sshd" -D -f "$T/sshd_config" -E "$T/sshd.log" -p "$1" &
	server=$!
	until grep -q 'Server listening' "$T/sshd.log"; do
		kill -0 $server 2>/dev/null || return 1
		sleep 0.1 2>/dev/null || sleep 1
	done
	trap 'kill $server' EXIT
	trap 'exit 130' HUP INT TERM
	echo "Port $1" >>"$T/ssh_config"
}

# Leaves us in an empty directory, with osgauge on PATH.
start_hosts() {
	needs sshd ssh ssh-keygen
	sshd=$(command -v sshd) ssh=$(command -v ssh)
	mkdir "$T/path" "$T/work" "$T/home"
	HOME=$T/home PATH=$T/path:$PATH
	unset OSGAUGE_BUILD
	for key in key host_key; do
		expect_status 0 ssh-keygen -q -t ed25519 -N '' -f "$T/$key"
	done
	write_configs
	# As root, it wants a directory that only its service makes.
	"$sshd" -t -f "$T/sshd_config" 2>"$T/err" || skip "needs sshd: $(tr -d '\r' <"$T/err" | sed 1q)"
	port=$((20000 + $$ % 7000))
	listen_on $port || listen_on $((port + 1)) || fail "$(cat "$T/sshd.log")"
	printf '#!/bin/sh\nexec "%s" -F "%s" "$@"\n' "$ssh" "$T/ssh_config" >"$T/path/ssh"
	printf '#!/bin/sh\nOSGAUGE_BUILD="%s" exec "%s/scripts/osgauge" "$@"\n' "$BIN" "$top" >"$T/path/osgauge"
	chmod +x "$T/path/ssh" "$T/path/osgauge"
	ssh -n a true 2>"$T/err" || skip "needs a user who may log in: $(tr -d '\r' <"$T/err" | sed 1q)"
	cd "$T/work" || fail 'no directory'
}

# example FIRST LAST PAGE: runs the lines from one match to the other.
example() {
	sed -n "/$1/,/$2/p" "$top/$3" |
		sed -e '/^\./d' -e "s|\\(ssh board.*\\)/tmp|\\1$T/board|" \
			-e "s|^\\( *tar -C \\)/tmp |\\1$T/here |" >"$T/example"
	has "$T/example" 'ssh '
	expect_status 0 sh -e "$T/example"
}

# Each file is a whole run, and the summary has a column for each.
has_fleet() {
	for file; do
		has "$file" '^end complete'
	done
	has "$T/out" ' a +b +c( |$)'
	has "$T/out" getppid
}

a_board() {
	start_hosts
	(cd "$top" && enter_copy && expect_status 0 make install PREFIX="$T/here/osgauge")
	mkdir "$T/board"
	example '^  tar -C' '>board.txt' scripts/GUIDE
	has board.txt '^end complete'
	expect_status 0 osgauge summary board.txt
	has "$T/out" getppid
}

a_fleet_by_ssh() {
	start_hosts
	example '^  for h in' 'osgauge summary' scripts/GUIDE
	has_fleet a.txt b.txt c.txt
}

a_fleet_by_pdsh() {
	needs pdsh dshbak
	start_hosts
	example '^  pdsh ' 'osgauge summary' scripts/GUIDE
	has_fleet fleet/a fleet/b fleet/c
}

run_tests a_board a_fleet_by_ssh a_fleet_by_pdsh
