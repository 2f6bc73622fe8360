# Creates, begins and ends the results file $file, and saves its summary.
# shellcheck shell=sh disable=SC2034,SC2153,SC2154 # parts of osgauge share variables

exists() {
	[ -e "$1" ] || [ -h "$1" ]
}

# Fails if the name is taken, however narrowly another run got there first.
create() {
	! exists "$1" && (set -C && : >"$1") 2>/dev/null
}

# create_unique STEM: sets $file to STEM.txt, or else STEM-2.txt, ...
create_unique() {
	file=$1.txt attempt=1
	until ! exists "${file%.txt}.summary" && create "$file"; do
		exists "$file" || exists "${file%.txt}.summary" || refuse "cannot create $file"
		attempt=$((attempt + 1))
		file=$1-$attempt.txt
	done
}

make_results_directory() {
	cause=$(mkdir -p "$RESULTS" 2>&1) ||
		refuse "RESULTS=$RESULTS: cannot create it: ${cause##*: }"
	check_writable "RESULTS=$RESULTS" "$RESULTS"
}

# Sets $file, and $echo_mode for the record tool.
create_results() {
	echo_mode=quiet
	case $OUT in
	'')
		make_results_directory
		tag=$(printf '%.40s' "$LABEL" | tr -cs 'A-Za-z0-9.+-' '[_*]')
		create_unique "$RESULTS/$(date -u +%Y%m%d-%H%M%S)-$tag"
		;;
	-)
		# Each job reads what came before (descriptor 6), as do the summary (7)
		# and the search for failures (8). Without a name, the copy cannot
		# outlive the run.
		create_unique "$SCRATCH/osgauge-results-$$"
		# shellcheck disable=SC2094 # each has an offset of its own
		exec 6<>"$file" 7<"$file" 8<"$file"
		rm -f "$file"
		echo_mode='echo'
		;;
	*)
		file=$OUT
		check_writable "OUT=$OUT" "$(dirname "$OUT")"
		for name in "$file" "${file%.txt}.summary"; do
			! exists "$name" || refuse "OUT=$OUT: $name exists, and is never overwritten"
		done
		create "$file" || refuse "OUT=$OUT: cannot create it"
		;;
	esac
}

append_to_results() {
	if [ "$OUT" = - ]; then printf '%s\n' "$1" >&6; else printf '%s\n' "$1" >>"$file"; fi
}

add_lines() {
	if ! append_to_results "$1" 2>/dev/null; then
		say "cannot write $file: is the disk full?"
		return 1
	fi
	[ "$echo_mode" = quiet ] || printf '%s\n' "$1"
}

# print_header COMMAND...: the command describes the machine.
print_header() {
	printf '%s\n' 'osgauge-results 1' "env label $LABEL" "env profile $PROFILE" \
		"env rounds $rounds" "env date $(date -u +%Y-%m-%dT%H:%M:%SZ)"
	[ -z "$NOTE" ] || printf 'env note %s\n' "$NOTE"
	[ -z "$ONLY" ] || printf 'env only %s\n' "$ONLY"
	[ -z "$SKIP" ] || printf 'env skip %s\n' "$SKIP"
	"$@" || return
	printf '%s' "$plan" | sed -n '/^job /p'
	printf '%s' "$plan" | sed '/^job /d'
}

begin_results() {
	header=$(print_header "$tools/env" "$SCRATCH") && add_lines "$header" && return
	[ "$OUT" = - ] || rm -f "$file"
	exit 1
}

mark_load() {
	load_mark=$("$tools/env" --mark)
	unset load_since
}

# The load is read once, so that the two sides of "ab" agree on it.
end_results() {
	: "${load_since=$("$tools/env" --since "$load_mark")}"
	add_lines "${load_since:+$load_since$newline}end $ending $elapsed"
}

show_summary() {
	if [ "$OUT" = - ]; then
		"$tools/report" summary - <&7 >&2
		return
	fi
	summary_file=${file%.txt}.summary
	summary=$("$tools/report" summary "$file")
	save_summary "$file"
}

# save_summary RESULTS: prints $summary, and keeps it in $summary_file.
save_summary() {
	saved=
	if [ -n "$summary" ] && create "$summary_file"; then
		if printf '%s\n' "$summary" 2>/dev/null >>"$summary_file"; then
			saved=yes
		else
			rm -f "$summary_file"
		fi
	fi
	[ -z "$summary" ] || printf '%s\n' "$summary"
	printf '\nResults: %s\n' "$1" >&2
	if [ -z "$saved" ]; then
		say "could not save $summary_file"
		return 1
	fi
	printf 'Summary: %s\n' "$summary_file" >&2
}

# Sets $file to the newest run in RESULTS.
find_latest() {
	listing=$(QUOTING_STYLE=literal ls -t "$RESULTS/" 2>/dev/null)
	IFS=$newline
	# shellcheck disable=SC2086 # one name a line
	set -- $listing
	IFS=$blanks
	for name; do
		file=$RESULTS/$name
		case $name in example.*) continue ;; esac
		if [ -f "$file" ] && [ -r "$file" ] && read -r line <"$file"; then
			case $line in 'osgauge-results '*) return ;; esac
		fi
	done
	say "no results in $RESULTS yet: try 'osgauge run'"
	exit 1
}
