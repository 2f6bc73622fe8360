# Applies ONLY and SKIP to the jobs on offer.
# shellcheck shell=sh disable=SC2034,SC2153,SC2154 # parts of osgauge share variables

# Sets $patterns from a list parted by blanks or commas.
split_patterns() {
	patterns=
	IFS=", "
	for pattern in $1; do patterns="$patterns ${pattern%/}"; done
	IFS=$blanks
}

start_selection() {
	plan='' only_patterns='' used_only='' used_skip='' has_work=''
	split_patterns "$SKIP"
	skip_patterns=$patterns
	split_patterns "$ONLY"
	# A further figure comes with its case.
	for pattern in $patterns; do
		unused "${pattern%/stat=*}" "$only_patterns"
		only_patterns=$only_patterns$left
	done
}

# matches NAME PATTERNS: sets $hits to the patterns that match, if any.
matches() {
	hits=
	for pattern in $2; do
		# shellcheck disable=SC2254 # meant as a pattern
		case $1 in $pattern | $pattern/*) hits="$hits $pattern" ;; esac
	done
	[ -n "$hits" ]
}

# may_match PROBE PATTERNS: the same, for any name that the probe might have.
may_match() {
	hits=
	for pattern in $2; do
		stem=${pattern%%[*?[]*}
		[ "$stem" != "$pattern" ] || stem=$stem/
		case $stem in "$1"/*) hits="$hits $pattern" ;; esac
		case $1/ in "$stem"*) hits="$hits $pattern" ;; esac
	done
	[ -n "$hits" ]
}

# unused PATTERNS USED: sets $left to the patterns that are not among USED.
unused() {
	left=
	for pattern in $1; do
		case "$2 " in *" $pattern "*) ;; *) left="$left $pattern" ;; esac
	done
}

# Sets $chosen_probes to those that need to be asked for a plan.
choose_probes() {
	chosen_probes=
	for probe in $probes; do
		if [ "$probe" != control ] && [ -n "$only_patterns" ] &&
			! may_match "$probe" "$only_patterns"; then
			may_match "$probe" "$skip_patterns" && used_skip=$used_skip$hits
		elif [ "$probe" != control ] && matches "$probe" "$skip_patterns"; then
			may_match "$probe" "$skip_patterns" && used_skip=$used_skip$hits
			may_match "$probe" "$only_patterns" && used_only=$used_only$hits
		else
			chosen_probes="$chosen_probes $probe"
		fi
	done
}

# is_wanted NAME: also notes which patterns found a use.
is_wanted() {
	wanted=yes
	if matches "$1" "$wanted_patterns"; then
		used_only=$used_only$hits
	elif [ -n "$only_patterns" ]; then
		wanted=
	fi
	if matches "$1" "$skip_patterns"; then
		used_skip=$used_skip$hits wanted=
	fi
	[ -n "$wanted" ]
}

# select_job job CLASS MILLISECONDS NAME...
select_job() {
	class=$2 milliseconds=$3 names='' kept=0
	shift 3
	for name; do
		if is_wanted "$name"; then
			has_work=yes
		elif [ "$class" != control ]; then
			continue
		fi
		names="$names $name" kept=$((kept + 1))
	done
	[ -z "$names" ] || plan="${plan}job $class $((milliseconds * kept / $#))$names$newline"
}

# keep_excuse LINE: a probe with no plan stands for whatever was asked of it.
keep_excuse() {
	probe=${1#skip } probe=${probe#fail 1 } probe=${probe%% *}
	may_match "$probe" "$wanted_patterns" && used_only=$used_only$hits
	may_match "$probe" "$skip_patterns" && used_skip=$used_skip$hits
	plan=$plan$1$newline has_work=yes
}

# select_jobs PATTERNS: adds to $plan from $offered.
select_jobs() {
	wanted_patterns=$1
	IFS=$newline
	# shellcheck disable=SC2086 # one record a line
	set -- $offered
	IFS=$blanks
	for line; do
		# shellcheck disable=SC2086 # plain words
		case $line in
		job*) select_job $line ;;
		*) keep_excuse "$line" ;;
		esac
	done
}

# ask_for_further_jobs PROFILE: sets $offered. Controls and excuses are already planned.
ask_for_further_jobs() {
	# shellcheck disable=SC2086 # plain names
	ask_probes "$1" $chosen_probes
	offered=$(printf '%s\n' "$offered" | grep '^job' | grep -v '^job control')
}

# What quick leaves out for its length is still measured if ONLY asks for it.
select_from_default_profile() {
	unused "$only_patterns" "$used_only"
	[ "$PROFILE" = quick ] && [ -n "$left" ] || return 0
	ask_for_further_jobs default
	select_jobs "$left"
}

# ONLY may name, in full, a case that this profile leaves out; SKIP may match one.
select_from_full_profile() {
	unused "$skip_patterns" "$used_skip"
	unmatched=$left
	unused "$only_patterns" "$used_only"
	[ -n "$unmatched$left" ] || return 0
	ask_for_further_jobs full
	exact_names=
	for name in $left; do
		case "$offered$newline" in
		*" $name "* | *" $name$newline"*) exact_names="$exact_names $name" ;;
		esac
	done
	[ -z "$exact_names" ] || select_jobs "$exact_names"
	for name in $offered; do
		matches "$name" "$unmatched" && used_skip=$used_skip$hits
	done
}

# ONLY may also name a metric that is in no plan, if its probe can measure it.
select_unplanned_names() {
	for unplanned in $only_patterns; do
		probe=${unplanned%%/*}
		case $plan in *" $unplanned "* | *" $unplanned$newline"*) continue ;; esac
		case $unplanned in "$probe" | *[!A-Za-z0-9_.+/=-]*) continue ;; esac
		case "$probes " in *" $probe "*) ;; *) continue ;; esac
		unused "$unplanned" "$used_only"
		# Rows for several copies do not stand in for the plain one.
		case $plan in *" $unplanned/copies="*) ;; *) [ -n "$left" ] || continue ;; esac
		offered=$("$tools/plan" "$TIMEOUT" "$PROFILE" --name "$unplanned" "$BIN/$probe" |
			sed -e '/^job /!d' -e 's/^job detail /job headline /')
		select_jobs "$unplanned"
	done
}

check_selection() {
	unused "$only_patterns" "$used_only"
	[ -z "$left" ] ||
		refuse "ONLY: no case in this run matches '${left# }'; see 'osgauge list'"
	unused "$skip_patterns" "$used_skip"
	[ -z "$left" ] || refuse "SKIP: no case matches '${left# }'; see 'osgauge list'"
	[ -n "$has_work" ] || refuse 'these settings leave nothing to measure'
}
