#!/bin/sh
# Usage: machines.sh kvm KERNEL MODULES | cpus KERNEL | counters KERNEL PROBES
# Runs, in emulated Linux machines, the code that needs hardware which this one may lack.
# Their times mean nothing. It never uses this machine's /dev/kvm.
#   kvm       ACCEL=kvm inside an x86-64 guest that loads kvm_amd: probes, a disk,
#             modules and a command. MODULES is KERNEL's folder in lib/modules.
#             It takes ten minutes, and has passed with QEMU 10 as OUTER.
#   cpus      16 CPUs with sibling threads, on two nodes: does each row run where it
#             says, and how does a default run grow? Needs strace.
#   counters  an arm64 PMU: its instructions against the plugin's, and sampling by
#             cycles. PROBES is a static build for arm64.
# Debian's kernels will do. KEEP names a new directory in which to keep the results, and
# a console that shows the progress. OUTER names another QEMU for the emulated machine.
set -u
. scripts/benchmarks/common.sh
osgauge=scripts/osgauge
# A busy host fails checks by the clock, and huge pages would spoil a count of pages.
boot='no_timer_check nosoftlockup transparent_hugepage=never'
counting='-smp 1 -icount shift=0,sleep=off'

# emulated QEMU OPTIONS KEY=value...: a run in a guest that is timed, not counted, and
# yet emulated. It asks for macOS's accelerator, and gets QEMU's own in its place.
# shellcheck disable=SC2016 # for the script that is written
emulated() {
	needs "${OUTER:-$1}"
	{
		echo '#!/bin/sh'
		echo 'for word; do shift; [ "$word" != hvf ] || word=tcg,thread=single; set -- "$@" "$word"; done'
		echo "exec ${OUTER:-$1} \"\$@\" $2"
	} >"$work/qemu"
	chmod +x "$work/qemu"
	shift 2
	$osgauge run "KERNEL=$kernel" ACCEL=hvf "QEMU=$work/qemu" "$@" >"$work/summary"
}

# inside CHECK 'PROGRAM...' OPTIONS KEY=value...: runs a function of this script in an
# x86-64 guest, and shows what it printed on the console.
inside() {
	check=$1 programs="$2 awk basename cat date env grep mkdir sed sort tr" options=$3
	shift 3
	emulated qemu-system-x86_64 "$options 2>'$work/console'" \
		"CMD_inside=: $programs; ! mkdir /tmp/once || sh $0 inside $check >/dev/console 2>&1" \
		ONLY=lat_cmd/user ROUNDS=1 TIMEOUT=600 "BOOT=$boot" "OUT=$work/outer.txt" "$@"
	tr -d '\r' <"$work/console" | sed -n '/^Checking/,$p'
	grep -q '^passed' "$work/console"
}

# measured FILE NAME...: each has a value there, and nothing failed.
measured() {
	file=$1
	shift
	for name; do
		grep -q "^value [0-9]* $name" "$file" || echo "FAILED: $file has no $name"
	done | grep . && return 1
	! grep '^fail' "$file"
}

# QEMU's emulation of SVM delivers an injected interrupt again if its own timer falls due
# before the guest's next exit, and the handler then deadlocks. Without a paravirtual EOI
# that exit comes at once, and under -icount the timer seldom falls in between.
nested_kvm() {
	modprobe kvm_amd && [ -c /dev/kvm ] || return
	set -- ACCEL=kvm "KERNEL=$CHECK_KERNEL" "GUEST_MODULES=$CHECK_MODULES" ROUNDS=2 TIMEOUT=300 \
		GUEST_CPU=host,kvm-pv-eoi=off GUEST_FS=ext4 \
		'CMD_module=modprobe loop; test -d /sys/module/loop' \
		'ONLY=lat_syscall/null lat_pipe/rtt/cpus=core lat_fsync lat_cmd/user'
	$osgauge ab '' BOOT=pti=on "$@" OUT=/tmp/kvm || return
	for side in A B; do
		measured /tmp/kvm-$side.txt lat_syscall/null lat_pipe/rtt/cpus=core lat_fsync \
			lat_cmd/user/name=module || return
		grep -E '^env (accel|qemu|virtual|filesystem|clock_source) ' /tmp/kvm-$side.txt
		grep -q '^env virtual kvm' /tmp/kvm-$side.txt || return
	done
}

# The single CPU to which each task of a row last bound itself, in the order of the tasks.
cpus_of() {
	strace -f -qq --seccomp-bpf -e trace=sched_setaffinity -o /tmp/calls \
		"$BIN/${1%%/*}" --record 1 --profile quick "$1" >/tmp/out
	grep -q '^value' /tmp/out || grep -E '^(skip|fail)' /tmp/out >&2
	awk -F '[][]' '/sched_setaffinity\(/ {
		sub(/ *\.\.\./, "", $2)
		last[$1 + 0] = $2
	} END { for (task in last) if (last[task] !~ / /) print task, last[task] }' /tmp/calls |
		sort -n | sed 's/.* //'
}

# By the layout that QEMU is given, not by what the guest's kernel says of it.
relation() {
	sort -nu | awk '{ cpu[NR] = $1 } END {
		if (NR != 2) print NR == 1 ? "same" : NR ? "several" : "any"
		else if (int(cpu[1] / 2) == int(cpu[2] / 2)) print "smt"
		else print int(cpu[1] / 8) == int(cpu[2] / 8) ? "core" : "far"
	}'
}

pages_given() {
	awk '$1 == "numa_hit" { print $2 }' "/sys/devices/system/node/node$1/numastat"
}

# Where the chain was followed, against where the kernel took the pages from.
numa_relation() {
	first=$(pages_given 0) second=$(pages_given 1)
	cpu=$(cpus_of "$1" | sed -n '$p')
	node=$(($(pages_given 1) - second > $(pages_given 0) - first))
	if [ $((cpu / 8)) = $node ]; then echo local; else echo remote; fi
}

placement() {
	export OSGAUGE_TIMEOUT=600
	# A sibling and a far core are never chosen unasked.
	$osgauge list PROFILE=full | awk '{ print $1 } sub(/cpus=core/, "cpus=smt", $1) {
		print $1
		sub(/cpus=smt/, "cpus=far", $1)
		print $1
	}' >/tmp/names
	rows=0 wrong=0
	# One size of each case will do.
	# shellcheck disable=SC2013 # names have no blanks
	for name in $(awk -F / '/cpus=|^lat_numa|^lat_core.pair/ && !/copies=|stat=/ {
		match($0, /cpus=[a-z]*/)
		if (seen[$1, $2, RSTART ? substr($0, RSTART, RLENGTH) : ""]++ < ($2 == "pair" ? 15 : 1)) print
	}' /tmp/names); do
		case $name in
		lat_numa/*) claim=${name#*/} claim=${claim%%/*} found=$(numa_relation "$name") ;;
		lat_core/pair/*)
			claim=${name#*from=} claim="${claim%%/*} ${name#*to=} "
			found=$(cpus_of "$name" | tr '\n' ' ')
			;;
		*) claim=${name#*cpus=} claim=${claim%%/*} found=$(cpus_of "$name" | relation) ;;
		esac
		grep -q '^value' /tmp/out || found='no value'
		rows=$((rows + 1))
		[ "$found" = "$claim" ] || wrong=$((wrong + 1)) found="$found WRONG"
		echo "$name: $found"
	done
	echo "$rows rows checked, $wrong in the wrong place"
	[ $rows -gt 0 ] && [ $wrong = 0 ]
}

# The plan's own estimate of one round of every job, since emulated time says nothing.
planned() {
	for source in "$BIN"/*; do
		[ ! -f "$source" ] || taskset -c "$1" "$source" --plan
	done | awk '$1 == "job" { jobs++; ms += $3; rows += NF - 3 }
		END { print jobs, rows, ms }'
}

growth() {
	for cpus in 0,2 0-15; do
		planned $cpus | sed "s/^/$cpus /"
	done | awk '{ printf "CPUs %-4s %3d jobs, %3d cases, %5.1f s for one round\n", $1, $2, $3, $4 / 1000 }
		NR == 1 { least = $4 } END { exit !($4 < 1.5 * least) }'
}

# Copies get a core each, and only then the cores' second threads.
spread_of_copies() {
	for copies in 8 16; do
		cpus_of lat_syscall/null/copies=$copies | awk -v copies=$copies '
			{ cpus += !on_cpu[$1]++; cores += !on_core[int($1 / 2)]++ }
			END {
				print copies " copies: " cpus " CPUs of " cores " cores"
				exit cpus != copies || cores != 8
			}' || return
	done
}

large_machine() {
	growth
	grown=$?
	placement && spread_of_copies && [ $grown = 0 ]
}

# pmu_run KEY=value...: the median instructions of each row, as a run records them. Its
# batch is over before any deferred work is done, so these calls leave none.
pmu_run() {
	emulated qemu-system-aarch64 "$counting" BOOT=nokaslr ROUNDS=5 "OUT=$work/pmu.txt" "$@" || return
	for call in null stat; do
		sed -n "s|^counters lat_syscall/$call .* instructions=\([^ ]*\).*|\1|p" "$work/pmu.txt" |
			median | sed "s|.*|lat_syscall/$call & run|"
	done
}

# The same by --counters. This guest has no shell, so the probe is its first process, and
# the boot fails when that ends. A closed file is freed later, by RCU. The plugin counts
# that wherever it runs, and the PMU only if it is not left to ksoftirqd: hence blimit.
pmu_probe() {
	emulated qemu-system-aarch64 "$counting 2>'$work/console'" "OUT=$work/none.txt" "$@" \
		"BOOT=nokaslr rcutree.blimit=10000 OSGAUGE_SCRATCH=/ rdinit=/osgauge/lat_syscall -- \
--counters --tsv null stat open" 2>/dev/null
	awk 'sub(/.stat=instructions$/, "", $1) { print $1, $2, "--counters" }' "$work/console"
}

counters() {
	set -- "BIN=$1" GUEST_CPU=neoverse-n1 TIMEOUT=300 'SKIP=*/copies=*'
	rows='ONLY=lat_syscall/null lat_syscall/stat lat_syscall/open'
	$osgauge run "KERNEL=$kernel" ROUNDS=1 "$rows" "OUT=$work/plugin.txt" "$@" >/dev/null || return
	{
		pmu_run "$rows" "$@"
		pmu_probe "$rows" "$@"
	} | awk 'NR == FNR { if ($1 == "value") plugin[$3] = $4; next } {
		ratio = $2 / plugin[$1]
		printf "%-17s plugin %7.1f  PMU %7.1f  ratio %.3f  %s\n", $1, plugin[$1], $2, ratio, $3
		agree += ratio > 0.97 && ratio < 1.03
	} END { exit agree != 5 }' "$work/plugin.txt" -
	agreed=$?
	# Without -icount, which is too slow for a profile, the PMU still has cycles.
	emulated qemu-system-aarch64 '-smp 1' ROUNDS=1 ONLY=lat_syscall/stat WHY=yes "OUT=$work/why.txt" "$@" &&
		grep '^samples .* cycles' "$work/why.txt" &&
		grep '^function .* kernel [a-z_]' "$work/why.txt" | sed 5q | grep . &&
		[ $agreed = 0 ] && echo passed
}

case $#:${1-} in
2:inside)
	echo "Checking $2"
	# The outer run's settings are not meant for the runs in here.
	for setting in $(env | sed -n 's/^\(OSGAUGE_[A-Za-z0-9_]*\)=.*/\1/p'); do
		[ "$setting" = OSGAUGE_BUILD ] || unset "$setting"
	done
	"$2" && echo passed
	exit 0
	;;
3:kvm | 2:cpus | 3:counters) kernel=$2 ;;
*)
	echo 'usage: machines.sh kvm KERNEL MODULES | cpus KERNEL | counters KERNEL PROBES' >&2
	exit 2
	;;
esac
work=${KEEP:-${TMPDIR:-/tmp}/osgauge-machines.$$}
mkdir "$work" || exit 1
trap '[ -n "${KEEP-}" ] || rm -rf "$work"' EXIT
trap 'exit 130' HUP INT TERM
project=scripts:CONFIG:$BIN

case $1 in
kvm)
	export CHECK_KERNEL="$kernel" CHECK_MODULES="$3"
	inside nested_kvm 'modprobe kvm_amd qemu-system-x86_64 mkfs.ext4 cp cmp rm xz' "$counting" \
		GUEST_CPU=x86-64-v3,+svm,+npt MEMORY=2g "GUEST_MODULES=$3" \
		"GUEST_FILES=$project:$kernel:$3:/usr/share/qemu:/usr/share/seabios:/etc/mke2fs.conf"
	;;
cpus)
	needs strace taskset
	node() { echo "-object memory-backend-ram,id=m$1,size=1G -numa node,cpus=$2,memdev=m$1"; }
	inside large_machine 'strace taskset' \
		"-m 2G -smp 16,sockets=2,cores=4,threads=2 $(node 0 0-7) $(node 1 8-15)" \
		GUEST_CPU=Nehalem "GUEST_FILES=$project"
	;;
counters) counters "$3" ;;
esac
