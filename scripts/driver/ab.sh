# "osgauge ab": two sides take turns at every job, so that drift cancels.
# shellcheck shell=sh disable=SC2034,SC2153,SC2154 # parts of osgauge share variables

# Sets each side's $plan to the jobs that both have, and its own excuses.
make_shared_plan() {
	either_only='' either_skip=''
	for side in A B; do
		use_side $side
		if [ -n "$wrapper" ]; then
			check_wrapper
			restore_environment
		fi
		gather_plan
		either_only=$either_only$used_only either_skip=$either_skip$used_skip
		keep_side "$side"
	done
	used_only=$either_only used_skip=$either_skip has_work=yes
	check_selection
	both=$(printf '%s\n' "$A_plan" -- "$B_plan" | awk -f "$top/scripts/driver/shared.awk") ||
		refuse "the two sides have nothing to measure in common$(
			printf '%s' "$A_plan$B_plan" | sed -n '/^job /!{s/^/: /;p;q;}')"
	A_plan=$(printf '%s\n' "$both" && printf '%s' "$A_plan" | sed '/^job /d')$newline
	B_plan=$(printf '%s\n' "$both" && printf '%s' "$B_plan" | sed '/^job /d')$newline
	plan=$both
}

# Sets $rounds and $schedule, in which the words A and B change sides.
make_paired_schedule() {
	# Starting a job takes about 5 ms.
	rounds=$(printf '%s\n' "$plan" | awk '$1 == "job" { ms += 2 * ($3 + 5) }
		END { fit = int(30000 / ms); print (fit > 200 ? 200 : fit) }')
	few=$rounds
	[ "$rounds" -ge 11 ] || rounds=11
	[ "$few" -ge 6 ] && [ -z "$ROUNDS" ] || few=6
	shuffle_rounds
	schedule=$(printf '%s\n' "$schedule" |
		awk -v seed=$((seed + 1)) -f "$top/scripts/driver/turns.awk") || exit 1
}

# Sets $A_file, $B_file and $summary_file. Creating the first claims the stem.
create_pair() {
	echo_mode=quiet attempt=1
	if [ -n "$OUT" ]; then
		check_writable "OUT=$OUT" "$(dirname "$OUT")"
		first_stem=${OUT%.txt}
	else
		make_results_directory
		first_stem=$RESULTS/$(date -u +%Y%m%d-%H%M%S)-ab
	fi
	stem=$first_stem
	while :; do
		A_file=$stem-A.txt B_file=$stem-B.txt summary_file=$stem.summary
		! exists "$B_file" && ! exists "$summary_file" && create "$A_file" && break
		taken=
		for name in "$summary_file" "$B_file" "$A_file"; do
			! exists "$name" || taken=$name
		done
		[ -n "$taken" ] || refuse "cannot create $A_file"
		[ -z "$OUT" ] || refuse "OUT=$OUT: $taken exists, and is never overwritten"
		attempt=$((attempt + 1))
		stem=$first_stem-$attempt
	done
	create "$B_file" && return
	rm -f "$A_file"
	refuse "cannot create $B_file"
}

begin_pair() {
	pair=$(date +%s)$$
	for side in A B; do
		use_side $side
		header=$(print_header describe_side) && add_lines "$header" && continue
		rm -f "$A_file" "$B_file"
		exit 1
	done
}

# command_ab TEXT TEXT [KEY=value...]
command_ab() {
	[ $# -ge 2 ] || refuse "usage: osgauge ab 'A' 'B' [KEY=value...]; '' is no wrapper"
	text_a=$1 text_b=$2
	shift 2
	need_tools is_size plan record try env report
	load_settings "$@"
	[ "$OUT" != - ] || refuse 'OUT=-: ab writes two files, so OUT must be a name'
	read_sides "$text_a" "$text_b"
	make_shared_plan
	make_paired_schedule
	catch_signals
	create_pair
	begin_pair
	status=0 ending=complete
	case $newline$A_plan$B_plan in *"${newline}fail "*) status=1 ;; esac
	mark_load
	start_progress
	run_rounds || status=1 ending=partial
	end_progress
	for file in "$A_file" "$B_file"; do
		end_results || status=1
	done
	summary=$("$tools/report" compare "$A_file" -- "$B_file")
	save_summary "$A_file$newline         $B_file" || status=1
	finish_run "$A_file" "$B_file"
}
