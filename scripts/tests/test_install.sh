# make install, uninstall and dist, on a copy of the source and of this build.
. scripts/tests/common.sh
. scripts/tests/source_copy.sh

a_moved_tree_runs_without_the_source() {
	enter_copy
	expect_status 0 make install DESTDIR="$T/it's staged" PREFIX='/my opt'
	has "$T/out" 'built with CC=no-such-cc LDFLAGS=-static$'
	mv "$T/it's staged/my opt" "$T/moved here"
	cd / && rm -rf "$T/source"
	[ "$(ls "$T/moved here/bin")" = osgauge ] || fail 'more than osgauge on PATH'
	has "$T/moved here/share/man/man7/osgauge-probes.7" '^\.Ss lat_syscall$'
	ln -s 'moved here/bin/osgauge' "$T/osgauge"

	mkdir -p "$HOME/.config/osgauge"
	printf '%s\n' LABEL=mine ROUNDS=1 PROFILE=quick >"$HOME/.config/osgauge/CONFIG"
	expect_status 0 "$T/osgauge" run ONLY=lat_syscall/null
	has "$HOME"/.local/share/osgauge/results/*-mine.txt '^value 1 lat_syscall/null '
	expect_status 0 "$T/osgauge" see
	has "$T/out" mine

	cd "$T" && echo 'LABEL=stranger' >CONFIG
	expect_status 0 env HOME="$T/none" ./osgauge run ONLY=lat_syscall/null ROUNDS=1
	lacks "$T"/osgauge-results/*.txt stranger
}

# manual_block N: the Nth example under "Your own probe".
manual_block() {
	awk -v wanted="$1" '/^\.Ss Your own probe/ { found = 1 }
		/^\.Ed/ { inside = 0 }
		inside && count == wanted
		found && /^\.Bd/ { inside = 1; count++ }' "$T/moved/share/man/man1/osgauge.1"
}

the_manuals_probe_builds_on_a_moved_tree_and_joins_a_run() {
	needs pkg-config
	# A sanitized library needs its flags.
	compiler="command ${CC:-cc} ${CFLAGS-} ${LDFLAGS-} -Wall -Werror"
	enter_copy
	expect_status 0 make install DESTDIR="$T/staged" PREFIX=/opt
	mv "$T/staged/opt" "$T/moved"
	cd "$T" && rm -rf source
	export PATH="$T/moved/bin:$PATH" PKG_CONFIG_PATH="$T/moved/lib/pkgconfig"
	[ "osgauge $(pkg-config --modversion osgauge)" = "$(osgauge --version)" ] ||
		fail 'another version'
	manual_block 1 >my.c
	{ echo "cc() { $compiler \"\$@\"; }" && manual_block 2; } >example
	expect_status 0 env OSGAUGE_ROUNDS=1 OSGAUGE_OUT=r.txt OSGAUGE_WHY=yes sh -e example
	for name in lat_mine/getfl lat_syscall/null control/chain; do
		has r.txt "^value 1 $name "
	done
	has r.txt '^(samples|unsampled) lat_mine/getfl '

	cat >own.c <<-'END'
		#include "probe.h"
		static uint64_t timeout;
		REPEAT(run, getppid())
		static void finish(struct tally *tally) {
			probe_fact("seen", tally->major_faults < 99 && timeout == 3 ? "3" : "other");
		}
		static const struct probe_param params[] = {{"timeout", "", PARAM_COUNT, &timeout, "3"}};
		static const struct probe_case cases[] = {{"a", "a", "", .run = run, .finish = finish}};
		PROBE("own", "", SYSTEM_CALLS, LATENCY, CASES(cases), PARAMS(params))
	END
	expect_status 0 sh -c "$compiler -o mine/own own.c \$(pkg-config --cflags --libs osgauge)"
	expect_status 0 osgauge run BIN=:mine ONLY=own ROUNDS=1 TIMEOUT=20 OUT=own.txt
	has own.txt '^value 1 own/a '
	has own.txt '^env seen 3$'
}

uninstall_removes_exactly_what_was_installed() {
	enter_copy
	mkdir -p "$T/a prefix/bin" "$T/a prefix/share/man/man1"
	: >"$T/a prefix/bin/other"
	find "$T/a prefix" | sort >"$T/before"
	umask 077
	expect_status 0 make install PREFIX="$T/a prefix"
	[ -z "$(find "$T/a prefix/libexec" ! -perm -044)" ] || fail 'not readable by all'

	rm bench/lat_pipe.c
	touch bin/obj/settings
	expect_status 0 make install PREFIX="$T/a prefix"
	[ ! -e "$T/a prefix/libexec/osgauge/bin/lat_pipe" ] || fail 'an old probe stayed'

	expect_status 0 make uninstall PREFIX="$T/a prefix"
	find "$T/a prefix" | sort | diff "$T/before" - || fail 'not as it was'
	expect_status 2 make uninstall PREFIX="$T/a prefix"
	has "$T/err" 'not installed'
}

a_stale_build_keeps_its_settings() {
	enter_copy
	touch -t 200001010000 bin/obj/settings bin/obj/flags.sum
	expect_status 2 make install PREFIX="$T/prefix"
	has "$T/err" 'CC=no-such-cc'
	expect_status 2 make install PREFIX="$T/prefix" CC=other-cc
	has "$T/out" 'Rebuilding with CC=other-cc; it was CC=no-such-cc'
	touch bin/obj/flags.sum
	expect_status 2 make install PREFIX="$T/prefix"
	has "$T/err" 'did not finish'
	[ ! -e "$T/prefix" ] || fail 'installed all the same'
}

dist_holds_the_source_and_no_results() {
	needs tar gzip
	enter_copy
	: >results/private.txt
	expect_status 0 make dist
	gzip -dc osgauge-*.tar.gz | tar -tf - >"$T/names"
	has "$T/names" '^osgauge-[0-9.]+/bench/lat_pipe\.c$'
	has "$T/names" '/results/README$'
	lacks "$T/names" 'private|/bin/'
}

probe_runs_one_probe() {
	expect_status 0 scripts/osgauge probe lat_syscall --tsv null
	has "$T/out" '^lat_syscall/null	[0-9.]+	ns$'
	expect_status 0 scripts/osgauge probe
	has "$T/out" '^lat_pipe$'
	for name in nothing tools tools/env; do
		expect_status 2 scripts/osgauge probe $name
		has "$T/err" "no probe '$name'"
	done
}

another_config_can_be_named() {
	export OSGAUGE_CONFIG="$T/mine"
	expect_status 2 scripts/osgauge list
	has "$T/err" 'mine: no such file'
	echo ONLY=lat_syscall/null >"$T/mine"
	expect_status 0 scripts/osgauge list
	lacks "$T/out" lat_pipe
	lacks "$T/err" .
}

the_catalogue_is_current() {
	sh scripts/catalogue.sh | diff bench/README - || fail 'run "make catalogue"'
}

the_manual_has_every_command_and_key() {
	expect_status 0 scripts/osgauge help
	# shellcheck disable=SC2013 # one word a line
	for word in $(sed -n 's/^  \([a-z][a-z-]*\).*/\1/p' "$T/out") \
		$(sed -n 's/^\([A-Z_]*\)=.*/\1/p' CONFIG); do
		has scripts/man/osgauge.1 "^\.It (Ic |[A-Z]+, )?$word([ ,]|\$)"
	done
}

run_tests a_moved_tree_runs_without_the_source uninstall_removes_exactly_what_was_installed \
	a_stale_build_keeps_its_settings dist_holds_the_source_and_no_results \
	the_manuals_probe_builds_on_a_moved_tree_and_joins_a_run \
	probe_runs_one_probe another_config_can_be_named the_catalogue_is_current \
	the_manual_has_every_command_and_key
