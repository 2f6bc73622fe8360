# osgauge selfcheck: whether the harness can be trusted on this machine.
# shellcheck shell=sh disable=SC2034,SC2153,SC2154 # parts of osgauge share variables

# Prints how far the interval reaches when the two sides are the same.
resolution() {
	"$tools/report" compare --tsv "$1" -- "$2" | awk -F '\t' -v how="$3" '
		$1 == "lat_syscall/null" && $8 != "" {
			reach = -$8 > $9 ? -$8 : $9
			printf "  %-38s about %.1f%%\n", how, reach < 0.5 ? 0.5 : reach
			found = 1
		}
		END { exit !found }'
}

measure_null() {
	how=$1
	shift
	sh "$top/scripts/osgauge" "$how" "$@" PROFILE=default ONLY=lat_syscall/null SKIP= LIKE= \
		PEER= "BIN=$BIN" "SCRATCH=$SCRATCH" >"$work/log" 2>&1 && return
	tail -n 3 "$work/log" >&2
	exit 1
}

# Reads the name of a directory to work in.
show_resolutions() {
	IFS= read -r work || exit 1
	printf '\nThe least change in a null system call that can be resolved now:\n'
	measure_null ab '' '' "ROUNDS=${ROUNDS:-60}" "OUT=$work/pair"
	resolution "$work/pair-A.txt" "$work/pair-B.txt" 'by osgauge ab' || exit 1
	measure_null run ROUNDS= "OUT=$work/1.txt"
	measure_null run ROUNDS= "OUT=$work/2.txt"
	resolution "$work/1.txt" "$work/2.txt" 'by one run a side, seconds apart'
}

command_selfcheck() {
	need_tools planted hold_scratch is_size report
	check_settings
	export_probe_settings
	trap 'exit 130' HUP INT TERM
	"$tools/planted" --tsv 2>&1 | awk -f "$top/scripts/driver/selfcheck.awk"
	status=$?
	"$tools/hold_scratch" "$SCRATCH" | (show_resolutions) || status=1
	if [ "$status" = 0 ]; then
		printf '\nThe harness can be trusted here.\n'
	else
		printf '\nDo NOT trust figures from here until the failures are explained.\n'
	fi
	exit "$status"
}
