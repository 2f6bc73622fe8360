#!/bin/sh
# The examples in the manual, taken from its pages and run. The environment
# keeps each run short. Guests, other machines and make's other goals have
# tests of their own.
. scripts/tests/common.sh

top=$PWD

# commands_in PAGE: its indented commands, without the remarks beside them.
commands_in() {
	sed -e :join -e '/\\$/{N;s/\\\n *//;bjoin' -e '}' "$top/$1" |
		sed -n 's/^   *//p' | sed 's/   *.*//' |
		grep -E '^((scripts/)?osgauge [a-z]|bin/[a-z_]+( |$)|make (results|see)( |$))' |
		grep -Ev 'KERNEL=|selfcheck|--best|--check| musl '
}

# A source tree that is already built, with "osgauge" on PATH.
enter_tree() {
	needs gzip
	mkdir -p "$T/tree/bin/obj" "$T/tree/results" "$T/path"
	cp -R CONFIG Makefile README scripts "$T/tree"
	cd "$T/tree" || fail 'no copy'
	: >scripts/build.sh
	for built in "$BIN"/*; do
		[ "$built" = "$BIN/obj" ] || ln -s "$built" bin
	done
	ln -s "$PWD/scripts/osgauge" "$T/path"
	unset O OSGAUGE_BUILD
	export PATH="$T/path:$PATH" OSGAUGE_PROFILE=quick OSGAUGE_ROUNDS=2 \
		OSGAUGE_ONLY=lat_syscall/null
	# A sanitized build would otherwise refuse any preloaded library.
	export ASAN_OPTIONS="${ASAN_OPTIONS-}:verify_asan_link_order=0"
	echo 'int unused;' >new.c
	${CC:-cc} -shared -fPIC -o new.so new.c || skip 'needs shared libraries'
}

# Runs the commands on standard input, up to the first that fails.
run_examples() {
	cat >"$T/examples"
	[ -s "$T/examples" ] || fail 'no examples found'
	expect_status 0 sh -ex "$T/examples"
}

the_readme() {
	enter_tree
	commands_in README | run_examples
	has "$T/out" '^ *usage: osgauge'
}

the_guide() {
	enter_tree
	for night in 0 1 2 3 4 5 6 7 8 9; do
		expect_status 0 osgauge run "OUT=night-$night.txt"
	done
	sed 's/^/> /' night-1.summary >mail.txt
	commands_in scripts/GUIDE | sed 's/lib[a-z_]*malloc[a-z_]*\.so[.0-9]*/.\/new.so/g' |
		run_examples
	has mine.txt '^value 1 lat_syscall/null '
	has null.svg getppid
	has "$T/err" '^Simple syscall: [0-9.]+ microseconds$'
}

the_plain_table() {
	sed -n '/^label  *run /{p;n;p;}' scripts/man/osgauge-results.5 >"$T/table"
	expect_status 0 scripts/osgauge summary "$T/table"
	has "$T/out" '93\.8'
}

the_new_probe() {
	sed -n '/^    \/\* /,/^[^ ]/s/^    //p' lib/README >"$T/lat_dup.c"
	build_probe "$T/lat_dup.c" "$T/lat_dup"
	expect_status 0 "$T/lat_dup" --tsv
	has "$T/out" '^lat_dup/dup	[0-9.]+	ns$'
}

run_tests the_readme the_guide the_plain_table the_new_probe
