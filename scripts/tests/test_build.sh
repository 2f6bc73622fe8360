# The build, on a tiny copy of the tree, and bin/tools/env.
. scripts/tests/common.sh

enter_tiny_tree() {
	unset CFLAGS LDFLAGS BACKEND O TESTS
	for file in Makefile CONFIG scripts/build.sh scripts/make-*.mk \
		lib/tools/nothing/main.c lib/tools/tls/library.c lib/base/build.[ch]; do
		mkdir -p "$T/a tree/$(dirname "$file")"
		cp "$file" "$T/a tree/$file"
	done
	cd "$T/a tree" || fail "no tree"
	mkdir -p bench lib/report lib/plugin lib/os/posix lib/os/linux
	touch lib/plugin/plugin.c lib/base/store.c lib/base/symbols.c lib/base/text.c lib/base/words.c
	mkdir -p lib/guest/init && cp lib/tools/nothing/main.c lib/guest/init
	echo 'int report;' >lib/report/report.c
	echo 'int answer(void) { return 3; }' >lib/os/posix/answer.c
	echo 'int answer(void) { return 4; }' >lib/os/linux/answer.c
	echo 'int answer(void); int main(void) { return answer(); }' >bench/one.c
}

a_back_end_replaces_posix_files() {
	enter_tiny_tree
	expect_status 0 make BACKEND=linux
	expect_status 4 bin/one
	expect_status 0 make BACKEND=posix
	expect_status 3 bin/one
	lacks "$T/err" .
	expect_status 2 make BACKEND=plan9
	has "$T/err" 'BACKEND=plan9'
}

deleted_sources_leave_the_build() {
	enter_tiny_tree
	echo 'int extra;' >lib/base/extra.c
	cp bench/one.c bench/two.c
	expect_status 0 make
	[ -x bin/two ] || fail "a new probe was not built"
	sleep 1 # some makes count whole seconds
	rm lib/base/extra.c bench/two.c
	expect_status 0 make
	expect_status 0 ar t bin/obj/core.a
	lacks "$T/out" extra
	[ ! -e bin/two ] || fail "a deleted probe is still there"
}

clean_removes_only_what_was_built() {
	enter_tiny_tree
	expect_status 0 make O=out
	: >out/mine
	expect_status 0 make O=out clean
	[ "$(ls out)" = mine ] || fail "left: $(ls out)"
}

bmake_optimises_by_default() {
	needs bmake
	enter_tiny_tree
	expect_status 0 bmake
	has bin/obj/identity.inc 'BUILD_FLAGS "-O2"'
	expect_status 0 bmake CFLAGS=-O1
	has bin/obj/identity.inc 'BUILD_FLAGS "-O1"'
}

# shellcheck disable=SC2016 # for make
gnu_make_does_not_expand_settings() {
	make --version 2>/dev/null | grep -q GNU || skip "needs GNU make"
	enter_tiny_tree
	echo 'printenv MAKEFLAGS' >scripts/osgauge
	expect_status 0 make results 'LABEL=$(shell touch ran)' 'LABLE=$(shell touch ran)'
	has "$T/out" 'LABLE=.*touch'
	[ ! -e ran ] || fail "make ran a setting"
}

# shellcheck disable=SC2016 # for make
bmake_does_not_expand_settings() {
	needs bmake
	enter_tiny_tree
	echo 'echo "$*"; printenv LABEL NOTE' >scripts/osgauge
	expect_status 0 bmake results 'LABEL=${:!touch ran!}' 'NOTE=$$ ${a:Z} $(b'
	has "$T/out" 'from-make .*LABEL NOTE$'
	has "$T/out" '^\$\$ \$\{a:Z\} \$\(b$'
	lacks "$T/err" bmake
	[ ! -e ran ] || fail "bmake ran a setting"
}

# GNU make 3.81, which macOS has, lacks these variables.
settings_need_no_recent_gnu_make() {
	make --eval '' --version 2>/dev/null | grep -q GNU || skip "needs GNU make 3.82"
	enter_tiny_tree
	echo 'echo "$*"' >scripts/osgauge
	expect_status 0 make results LABEL=x \
		--eval 'override undefine MAKE_HOST' --eval 'override undefine GNUMAKEFLAGS'
	has "$T/out" 'from-make .*LABEL'
}

# Root can write anywhere.
as_user() {
	[ "$(id -u)" -ne 0 ] || set -- setpriv --reuid 65534 --regid 65534 --clear-groups "$@"
	TMPDIR=$T/mine "$@"
}

# read_only MAKE
read_only() {
	enter_tiny_tree
	as_user test -r "$PWD/Makefile" || skip 'needs an ordinary user'
	mkdir -m 777 "$T/mine"
	echo 'echo ran "$*"' >scripts/osgauge
	chmod -R a+rX,a-w .
	expect_status 0 as_user "$1" O="$T/mine/bin"
	as_user "$1" >"$T/out" 2>&1 && fail 'built in a read-only tree'
	has "$T/out" 'cannot write in bin: give O=DIR'

	chmod -R u+w .
	expect_status 0 "$1" CFLAGS=-O1
	chmod -R a+rX,a-w .
	expect_status 0 as_user "$1"
	lacks "$T/err" .
	expect_status 0 as_user "$1" results CFLAGS=-O1 RESULTS="$T/mine"
	has "$T/out" '^ran run .*RESULTS'
	as_user "$1" CFLAGS=-O3 >"$T/out" 2>&1 && fail 'other flags were ignored'
	has "$T/out" 'not built with CFLAGS=-O3: give O=DIR'
	touch -t 203701010000 lib/base/build.h
	as_user "$1" >"$T/out" 2>&1 && fail 'a stale build was used'
	has "$T/out" 'out of date: give O=DIR'
}

a_read_only_checkout() {
	read_only make
}

a_read_only_checkout_with_bmake() {
	needs bmake
	read_only bmake
}

env_describes_the_machine() {
	expect_status 0 "$BIN/tools/env" "$T"
	for key in version probes compiler backend libc kernel cpus memory page_size; do
		has "$T/out" "^env $key [^ ]"
	done
	grep -Fqx "env release $(uname -r)" "$T/out" || fail "wrong release"
	expect_status 2 "$BIN/tools/env"
}

env_hides_paths_and_names() {
	cat >"$T/build.c" <<-'END'
		const char build_compiler[] = "cc 1 me@secret:/usr/obj";
		const char build_flags[] = "-O2 -Isecret/x -L'/a secret' --sysroot=/secret -g";
		const char build_backend[] = "b", build_probes[] = "p";
	END
	# shellcheck disable=SC2086 # lists of words
	expect_status 0 ${CC:-cc} -Ilib -pthread ${CFLAGS-} ${LDFLAGS-} -o "$T/env" \
		lib/tools/env.c "$T/build.c" "$BIN/obj/core.a" -lm
	expect_status 0 "$T/env" "$T"
	lacks "$T/out" secret
	has "$T/out" '^env flags -O2 -I\.\.\. -L\.\.\. --sysroot=\.\.\. -g$'
}

run_tests a_back_end_replaces_posix_files deleted_sources_leave_the_build \
	clean_removes_only_what_was_built bmake_optimises_by_default \
	gnu_make_does_not_expand_settings bmake_does_not_expand_settings \
	settings_need_no_recent_gnu_make a_read_only_checkout \
	a_read_only_checkout_with_bmake \
	env_describes_the_machine env_hides_paths_and_names
