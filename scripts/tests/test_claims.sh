#!/bin/sh
# That each case does the work that it claims, on the CPUs that it names, and that its
# figure is time over that work. The claims are in claims.txt. CLAIMS=PATTERN picks some.
. scripts/tests/common.sh
table=scripts/tests/claims.txt

# Any other skip is a fault: the case has then failed its own proof.
lacks_here='needs |no .* here|not implemented|cannot pin|cannot lock|build is static|no tmpfs'
lacks_here="$lacks_here|is in memory|ZFS|accounting|no transparent|did not grant|no non-temporal"
lacks_here="$lacks_here|no loopback|for an io_uring|yield in ten"

every_case_has_a_claim() {
	for source in bench/*.c; do
		probe=$(basename "$source" .c)
		"$BIN/$probe" --help | sed -n '/^Cases:/,/^$/s/^  \([a-z0-9_]\{1,\}\).*/\1/p' >"$T/cases"
		[ -s "$T/cases" ] || fail "$probe lists no cases"
		while read -r name; do
			grep -q "^$probe/${name}[/	]" $table || echo "$probe/$name"
		done <"$T/cases"
	done >"$T/unclaimed"
	lacks "$T/unclaimed" .
}

needs_witness() {
	! sanitized || skip 'a sanitizer cannot be traced'
	[ "$(getconf PAGESIZE)" = 4096 ] || skip 'the claims count 4k pages'
	# shellcheck disable=SC2086 # CC may be several words
	${CC:-cc} -O2 -fno-builtin -Ilib -shared -fPIC -o "$T/witness.so" lib/tests/witness/library.c -ldl ||
		skip 'needs Linux and glibc'
	[ "$(getconf LONG_BIT)" = 64 ] || skip 'needs 64-bit system calls'
	build_probe lib/tests/witness/tracer.c "$T/tracer"
	grep -q 'ld-linux' "$BIN/lat_syscall" || skip 'needs a dynamic build'
	witness lat_syscall/null getppid=1
	[ $? != 77 ] || skip "$(cat "$T/said")"
}

witness() {
	"$T/tracer" "$T/witness.so" "${programs:-$BIN}/${1%%/*}" "$@" </dev/null >"$T/said" 2>&1
}

# A helper that starts late can add a call to a batch; a wrong claim fails every time.
holds() {
	for try in 1 2 3; do
		witness "$@" && return 0
		# A skip of the case, or of this figure alone.
		[ $? = 77 ] && of= || of="^$1: "
		grep -Eq "$of.*($lacks_here)" "$T/said" || continue
		echo "skip $1: $(sed -n '1s/^[^ ]* //p' "$T/said")" >&3
		return 0
	done
	echo "$* ($try tries)" && grep -v 'N and -W' "$T/said"
	return 1
}

check_claims() {
	# That back end cannot pin, and asks the system nothing about memory.
	! posix_back_end || lacks_here="$lacks_here|nothing shows|does not say|no undisturbed"
	set -f
	# Instructions are counted only in the usual build.
	left_out='[ 	]unseen |step='
	[ "$(uname -m)" != x86_64 ] || ! "$BIN/tools/env" / | grep -q '^env flags .*-O[23]' ||
		left_out='[ 	]unseen '
	grep -v '^#' $table | grep -E -e "${CLAIMS:-.}" | grep -Ev "$left_out" >"$T/claims"
	wrong=0
	while read -r claim; do
		# shellcheck disable=SC2086 # a list of words
		holds $claim || wrong=$((wrong + 1))
	done <"$T/claims"
	[ $wrong = 0 ] || fail "$wrong claims do not hold"
}

claims_hold() {
	needs_witness
	check_claims
}

false_claims_are_refused() {
	needs_witness
	for claim in 'lat_syscall/null getppid=2' 'lat_syscall/open open=1' \
		'lat_syscall/read read:/dev/null=1' 'bw_mem/rd/size=256k page=1 per=8192'; do
		# shellcheck disable=SC2086 # a list of words
		witness $claim
		has "$T/said" 'where the claim gives'
	done
}

libc_is_called_under_any_flags() {
	needs_witness
	programs=$T
	for compiler in "${CC:-cc}" clang; do
		command -v "${compiler%% *}" >/dev/null || continue
		for probe in lat_malloc lat_string; do
			$compiler -O3 -flto -D_FORTIFY_SOURCE=2 -D_FILE_OFFSET_BITS=64 -pthread -Ilib -Ilib/probe \
				-o "$T/$probe" bench/$probe.c "$BIN/obj/core.a" -lm ||
				skip "$compiler cannot link with -flto"
		done
		CLAIMS='^lat_(malloc|string)' check_claims
	done
}

# A random place in its page table would give the row two speeds.
mremap_starts_at_a_page_table() {
	needs_tracing
	page=$(getconf PAGESIZE)
	strace -f -qq -e trace=mremap -o "$T/calls" "$BIN/lat_mremap" move 1m \
		--record 1 --profile quick >"$T/out"
	[ $? != 77 ] || skip 'no mremap'
	address=$(sed -n '/mremap(/{s/.*mremap(\(0x[0-9a-f]*\).*/\1/p;q;}' "$T/calls")
	[ -n "$address" ] || fail "no call was made: $(cat "$T/out")"
	[ $((address % (page * page / 8))) = 0 ] || fail "it starts at $address"
}

run_tests every_case_has_a_claim claims_hold false_claims_are_refused \
	libc_is_called_under_any_flags mremap_starts_at_a_page_table 3>&1
