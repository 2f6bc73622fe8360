# Works out what to run, as the job lines of the results file.
# shellcheck shell=sh disable=SC2034,SC2153,SC2154 # parts of osgauge share variables

# Sets $probes to the names of the programs in BIN.
find_probes() {
	probes=
	set +f
	for program in "$BIN"/*; do
		case ${program##*/} in *[!A-Za-z0-9_.+-]*) continue ;; esac
		if [ -f "$program" ] && [ -x "$program" ]; then
			probes="$probes ${program##*/}"
		fi
	done
	set -f
	[ -n "$probes" ] || refuse "BIN=$BIN: no probes there"
}

# ask_probes PROFILE PROBE...: sets $offered to their job, skip and fail lines.
ask_probes() {
	asked_profile=$1
	shift
	for probe; do
		shift
		set -- "$@" "$BIN/$probe"
	done
	offered=$(exec "$tools/plan" "$TIMEOUT" "$asked_profile" "$@") || exit 1
}

# Sets $offered to the jobs of LIKE, with today's controls.
read_like() {
	if [ ! -f "$LIKE" ] || [ ! -r "$LIKE" ]; then
		refuse "LIKE=$LIKE: not a readable file"
	fi
	liked=$(awk -f "$top/scripts/driver/like.awk" <"$LIKE") ||
		refuse "LIKE=$LIKE: $liked"
	case $keys_given in
	*' PROFILE '*) ;;
	*) PROFILE=${liked##*"$newline"} ;;
	esac
	offered=
	case "$probes " in *' control '*) ask_probes "$PROFILE" control ;; esac
	offered=$offered$newline${liked%"$newline"*}
}

# Sets $plan. A probe that is ruled out is not even asked: it may be broken.
gather_plan() {
	find_probes
	start_selection
	if [ -n "$LIKE" ]; then
		read_like
		select_jobs "$only_patterns"
	else
		choose_probes
		# shellcheck disable=SC2086 # plain names
		ask_probes "$PROFILE" $chosen_probes
		select_jobs "$only_patterns"
		select_from_default_profile
		select_from_full_profile
	fi
	select_unplanned_names
}

make_plan() {
	gather_plan
	check_selection
}
