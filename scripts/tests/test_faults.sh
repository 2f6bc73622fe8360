#!/bin/sh
# Probes under every fault: a true number, a skip with a reason, or a clear failure.
# Each fault meets one case in eight, and a new probe is covered without an edit.
# FAULTS=all tries every case and every system call; SEED picks other cases and moments.
. scripts/tests/common.sh
ordeal=$BIN/tests/ordeal
probes=$(for source in bench/*.c; do basename "$source" .c; done)
export OSGAUGE_MEMORY=16m OSGAUGE_DISK=16m

# One name a case. Those that run for a set time are shortened.
names=$(for probe in $probes; do "$BIN/$probe" --plan; done | awk '
	$1 != "job" { next }
	{ split($4, part, "/") }
	seen[part[1] "/" part[2]]++ { next }
	/ lat_wakeup/ { $4 = $4 "/samples=100" }
	/ cpu_recv/ { $4 = $4 "/ms=200" }
	/ (cpu_prime|mem_blocks|io_clients)/ { $4 = $4 "/ms=20" }
	/ io_random/ { $4 = $4 "/requests=200" }
	/ lat_cmd\/compile/ { next }
	{ print $4 }')

# sample TEXT: some cases, and others for another text.
sample() {
	echo "$names" | awk -v all="${FAULTS-}" -v turn="$(echo "$1${SEED-}" | cksum)" \
		'all || (NR + turn) % 8 == 0'
}

# suffer FAULT [WRAPPER...]
suffer() {
	fault=$1 seed=${SEED:-0} wrongs=0
	shift
	[ -n "$names" ] || fail 'no probe has a plan'
	for name in $(sample "$fault"); do
		"$@" "$ordeal" "$fault" $((seed += 1)) "${programs:-$BIN}/${name%%/*}" --record 1 \
			--profile quick --timeout 60 "$name" && continue
		rm -rf "$T"/.scratch/osgauge*
		wrongs=$((wrongs + 1))
	done
	[ $wrongs = 0 ] || fail "$wrongs went wrong"
}

# The build and the scratch directory may be closed to other users.
open_to_all() {
	programs=/tmp/osgauge-programs.$$
	mkdir "$programs" "$programs/scratch" || fail 'no temporary directory'
	trap 'rm -rf "$programs"' EXIT
	for program in $probes tools; do cp -R "$BIN/$program" "$programs"; done
	chmod -R a+rX "$programs" && chmod 777 "$programs/scratch"
	# shellcheck disable=SC2031 # each test is a subshell
	export OSGAUGE_SCRATCH="$programs/scratch" TMPDIR="$programs/scratch"
	cd / || return
}

# The options that all probes share are in test_library.sh.
bad_arguments() {
	for probe in $probes; do
		"$BIN/$probe" --help >"$T/help"
		key=$(sed -n '/^  -P N/q; s/^  \(-., \)\{0,1\}--\([a-z]*\) [NS].*/\2/p' "$T/help" | sed 1q)
		expect_status 2 "$BIN/$probe" "--${key:-timeout}=9999999999999999999"
		has "$T/err" "${key:-timeout}"
		grep -Eq '^usage.*(FILE|DIR)' "$T/help" || continue
		expect_status 2 "$BIN/$probe" "$T/missing"
		has "$T/err" 'No such file'
	done
}

signals() {
	suffer sigint
	suffer sigterm
	suffer sigkill
}

peers_killed() { suffer peer_killed; }
few_descriptors() { suffer few_descriptors; }
small_files() { suffer small_files; }
one_cpu() { suffer one_cpu; }

little_memory() {
	! sanitized || skip 'a sanitizer needs more address space'
	suffer little_memory
}

an_ordinary_user_with_few_processes() {
	open_to_all
	suffer ordinary_user
	# A sanitizer needs a process of its own at exit.
	sanitized || suffer few_processes
}

lost_output() {
	suffer closed_output
	[ ! -w /dev/full ] || suffer full_output
}

# shellcheck disable=SC2016 # the inner shell expands these
no_proc_or_sys() {
	! sanitized || skip 'a sanitizer needs /proc'
	unshare -rm true 2>/dev/null || skip 'needs unshare -rm'
	suffer none unshare -rm sh -c \
		'mount -t tmpfs none /proc && mount -t tmpfs none /sys && exec "$@"' sh
}

# shellcheck disable=SC2016 # the inner shell expands these
a_full_scratch_disk() {
	unshare -rm true 2>/dev/null || skip 'needs unshare -rm'
	suffer full_disk unshare -rm sh -c 'mount -t tmpfs -o size=64k none "$0" &&
		! cat /dev/zero >"$0/filler" 2>/dev/null && exec "$@"' "$T/.scratch"
}

# Prints the calls that a case makes, less those that no kernel fails.
calls_of() {
	strace -f -qq -c -U name -o "$T/calls" "$BIN/${1%%/*}" --record 1 --profile quick "$1" \
		>/dev/null 2>&1
	awk 'NR > 2 && !/^(-|total|get[a-z]*id$|exit|rt_sig(ret|proc)|brk|arch_|set_[tr]|rseq|restart)/' "$T/calls"
}

system_calls_fail_or_are_interrupted() {
	needs strace
	! sanitized || skip 'a sanitizer cannot be traced'
	strace -qq -e inject=close:error=EIO:when=99 -o /dev/null true || skip 'cannot trace'
	# The dynamic loader's calls come first, and are not ours to survive.
	strace -qq -c -U name,calls -o "$T/loader" "$BIN/control" --version >/dev/null
	turn=${SEED:-0} wrongs=0
	for name in $(FAULTS='' sample calls); do
		for call in $(calls_of "$name"); do
			turn=$((turn + 1))
			[ -n "${FAULTS-}" ] || [ $((turn % 7)) = 0 ] || continue
			early=$(awk -v call="$call" '$1 == call && $1 != "write" { print $2 }' "$T/loader")
			when=$((${early:-0} + turn % 3 + 1)) error=EIO
			[ $((turn % 2)) = 0 ] || error=EINTR
			"$ordeal" injected 0 strace -f --seccomp-bpf -qq -o /dev/null -e "trace=$call" \
				-e "inject=$call:error=$error:when=$when" "$BIN/${name%%/*}" \
				--record 1 --profile quick --timeout 2 "$name" && continue
			rm -rf "$T"/.scratch/osgauge*
			wrongs=$((wrongs + 1))
		done
	done
	[ $((turn - ${SEED:-0})) -ge 7 ] || fail 'strace named too few calls to fail one'
	[ $wrongs = 0 ] || fail "$wrongs went wrong"
}

run_tests bad_arguments signals peers_killed few_descriptors small_files one_cpu little_memory \
	an_ordinary_user_with_few_processes lost_output no_proc_or_sys a_full_scratch_disk \
	system_calls_fail_or_are_interrupted
