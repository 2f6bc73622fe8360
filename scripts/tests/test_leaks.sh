#!/bin/sh
# Secrets that are typed or printed reach no file and no summary. SEED picks others.
# lib/tests/test_public.c tries many more forms on the function that hides them.
# shellcheck disable=SC2016 # code for the fake probes
. scripts/tests/common.sh
. scripts/tests/fake_probes.sh

# Works in a directory that is named by the secret, as a home directory may be.
set_up() {
	S=$(awk -v seed="${SEED:-1}" 'BEGIN { srand(seed)
		while (n++ < 12) printf "%s", substr("bcdfghjkmnpqrstvwxz2357", 1 + int(rand() * 23), 1) }')
	# shellcheck disable=SC2031 # each test is a subshell
	export S OSGAUGE_ROUNDS=1 OSGAUGE_SCRATCH="$T/$S/tmp"
	mkdir -p "$T/$S/tmp" && cd "$T/$S" || exit
}

# posts STATUS ARGUMENT...: leaves all that would be posted in $T/posted.
posts() {
	posts_status=$1
	shift
	rm -rf results
	expect_status "$posts_status" "$osgauge" "$@" "RESULTS=$PWD/results"
	{ ls results && cat results/* "$T/out"; } >"$T/posted"
	has "$T/posted" '^end complete'
	lacks "$T/posted" "$S"
}

commands_and_their_errors() {
	set_up
	posts 0 ab --commands "API_TOKEN=$S true" ": --password=$S -p$S '$S $S' $PWD" \
		"PREPARE_ab=test $S"
	has "$T/posted" '^env label API_TOKEN=\.\.\. true$'
	posts 1 run ONLY=lat_cmd/user "CMD_x=cat /home/$S/notes" \
		'CMD_y=echo "no $S at $PWD" >&2; false' CMD_z=true "PREPARE_z=$S"
	has "$T/posted" '^fail .*name=x .*cat: .*No such file'
	has "$T/err" "name=y: no $S"
	posts 1 ab --check --commands true 'echo "$S" >&2; false'
}

wrappers_and_settings() {
	set_up
	fake one 'job headline 1 one/a'
	cp -R "$T/probes" bin
	posts 0 ab "$PWD/bin" "env DB_PASSWORD=$S" --side "PEER=$S.example SCRATCH=$PWD/tmp" \
		--side "X='$S $S' $(command -v env) -u $S" "PEER=$S" "BIN=$PWD/bin"
	[ "$(grep '^env label ' "$T/posted" | sort -u | wc -l)" -eq 4 ] || fail 'labels are alike'
	posts 1 ab '' 'sh -c '\''[ "$2" != --record ] || { echo "$S" >&2; exit 1; }; exec "$@"'\'' sh'
	has "$T/posted" '^fail 1 one/a exit status 1'
	# To many programs, 77 means that permission was denied.
	posts 0 ab '' 'sh -c '\''[ "$2" != --record ] || { echo "$S" >&2; exit 77; }; exec "$@"'\'' sh'
	has "$T/posted" '^skip one/a exit status 77'
}

what_probes_say() {
	set_up
	fake one "job headline 1 one/a one/b one/c one/d
skip one/e nothing in \$PWD" 'case $name in
		*a) echo "skip $name cannot open $OSGAUGE_SCRATCH/x"; continue ;;
		*b) echo "fail $round $name no server at $OSGAUGE_PEER: refused"; continue ;;
		*c) echo "note $name it used ($PWD)"; echo "env place $S@$S.example" ;;
		*d) echo "$S"; exit ;;
	esac'
	posts 1 run "PEER=$S"
	count 2 '^skip one/[ae] (cannot open|nothing in) ' "$T/posted"
	has "$T/posted" '^fail 1 one/b no server at .*refused'
}

the_users_own_words_stay() {
	fake one 'job headline 1 one/a'
	run 0 ROUNDS=1 'LABEL=bob@box' 'NOTE=see /srv/x on 192.0.2.1'
	has_line 'env label bob@box'
	has_line 'env note see /srv/x on 192.0.2.1'
}

run_tests commands_and_their_errors wrappers_and_settings what_probes_say \
	the_users_own_words_stay
