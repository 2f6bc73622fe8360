# The subcommands that take settings, and "probe".
# shellcheck shell=sh disable=SC2034,SC2153,SC2154 # parts of osgauge share variables

command_run() {
	need_tools is_size plan record env report
	check_settings
	export_probe_settings
	make_plan
	make_schedule
	catch_signals
	create_results
	begin_results
	status=0 ending=complete
	case $newline$plan in *"${newline}fail "*) status=1 ;; esac
	mark_load
	start_progress
	run_rounds || status=1 ending=partial
	end_progress
	end_results || status=1
	show_summary || status=1
	if [ "$OUT" = - ]; then finish_run <&8; else finish_run "$file"; fi
}

# finish_run [FILE...]: by default, the results are on standard input.
finish_run() {
	if [ "$ending" = partial ]; then
		say 'stopped early: the results are partial'
	elif grep -q '^fail ' "$@"; then
		say 'some cases failed: the summary names them'
	fi
	pass_on_signal
	exit "$status"
}

command_see() {
	need_tools report
	case $OUT in
	'' | -) find_latest ;;
	*) file=$OUT ;;
	esac
	case $file in *-[AB].txt)
		stem=${file%-?.txt}
		if [ -z "${OUT#-}" ] && grep -qs '^env pair ' "$stem-A.txt" && [ -f "$stem-B.txt" ]; then
			exec "$tools/report" compare "$stem-A.txt" -- "$stem-B.txt"
		fi
		;;
	esac
	exec "$tools/report" summary "$file"
}

command_list() {
	check_profile
	find_probes
	export_probe_settings
	start_selection
	choose_probes
	status=0 wanted_patterns=$only_patterns
	for probe in $chosen_probes; do
		listing=$("$BIN/$probe" --list --profile "$PROFILE" </dev/null) || status=1
		IFS=$newline
		# shellcheck disable=SC2086 # one metric a line
		set -- $listing
		IFS=$blanks
		for line; do
			is_wanted "${line%% *}" || continue
			printf '%s\n' "$line"
			has_work=yes
		done
	done
	[ -n "$has_work" ] || [ "$status" -ne 0 ] ||
		refuse "ONLY and SKIP leave nothing; 'osgauge list ONLY= SKIP=' shows all"
	exit "$status"
}

# command_probe [NAME [ARGUMENT...]]: as if run by its path, so CONFIG is not read.
command_probe() {
	BIN=${OSGAUGE_BIN:-$build}
	case ${1-} in
	-h | --help) usage ;;
	'')
		find_probes
		# shellcheck disable=SC2086 # plain names
		printf '%s\n' $probes
		;;
	*)
		program=$BIN/$1
		if [ "$1" != "${1##*/}" ] || [ ! -f "$program" ]; then
			refuse "no probe '$1' in $BIN; 'osgauge probe' names them"
		fi
		shift
		exec "$program" "$@"
		;;
	esac
}

command_env() {
	need_tools env show_env
	[ -d "$SCRATCH" ] || refuse "SCRATCH=$SCRATCH: no such directory"
	facts=$("$tools/env" "$SCRATCH") || exit
	printf '%s\n' "$facts" | "$tools/show_env"
	exit
}

command_version() {
	need_tools env
	"$tools/env" / | sed -n 's/^env version /osgauge /p'
}
