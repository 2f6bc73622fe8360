# The two sides of "osgauge ab": their settings, wrappers and labels.
# shellcheck shell=sh disable=SC2034,SC2153,SC2154 # parts of osgauge share variables

side_keys='LABEL NOTE SCRATCH MEMORY DISK BIN PEER TIMEOUT'
side_variables="$side_keys wrapper description file plan"

# keep_side A|B|shared. Only our own names are evaluated; values stay text.
keep_side() {
	for variable in $side_variables; do eval "${1}_$variable=\$$variable"; done
}

use_side() {
	side=$1
	for variable in $side_variables; do eval "$variable=\$${1}_$variable"; done
	export_probe_settings
	export OSGAUGE_WRAPPER="$wrapper"
}

# Moves the settings at the start of $wrapper into their variables.
take_side_settings() {
	while trim "$wrapper" && wrapper=$trimmed key=${trimmed%%=*}; do
		case $key in "$wrapper" | '' | *[!A-Z0-9_]*) return ;; esac
		case " $side_keys " in
		*" $key "*) ;;
		*)
			for known in $keys; do
				[ "$key" != "$known" ] ||
					refuse "side $side: $key is for both sides: give it after them"
			done
			say "side $side: $key is not a setting, so it goes in the environment"
			return
			;;
		esac
		rest=${wrapper#*=} quote=' '
		case $rest in
		\"*\"* | \'*\'*) quote=${rest%"${rest#?}"} rest=${rest#?} ;;
		\"* | \'*) refuse "side $side: $key has no closing quote" ;;
		*) rest="$rest " ;;
		esac
		value=${rest%%"$quote"*} wrapper=${rest#*"$quote"}
		[ -n "$value" ] || refuse "side $side: $key needs a value"
		set_key "$key" "$value" "side $side: "
		case $key in
		LABEL | NOTE) ;;
		PEER) description="${description}PEER=... " ;;
		*) value=${value%/} description="$description$key=${value##*/} " ;;
		esac
	done
}

# Results end up in public mail, and a directory may name a user.
strip_directories() {
	printf '%s\n' "$1" | sed -e "s|\\([ =][\"']\\)[^\"'=]*/|\\1|g" \
		-e "s|^\\([\"']\\)[^\"'=]*/|\\1|" -e 's|\\ |_|g' -e 's|/\{1,\} | |g' \
		-e 's|/*$||' -e "s|[^ =:\"']*/||g" -e 's|[^ =]*@[^ ]*|...|g'
}

# read_side A|B TEXT
read_side() {
	use_side shared
	side=$1 wrapper=$2
	case $2 in *[[:cntrl:]]*)
		refuse "side $side must be one line without control characters"
		;;
	esac
	[ ${#2} -le 1000 ] || refuse "side $side is longer than 1000 bytes"
	case $keys_shared in *' LABEL '*) LABEL="$LABEL $side" ;; *) LABEL= ;; esac
	if [ -d "$2" ]; then
		BIN=$2 wrapper='' description=${2%/}
		description=BIN=${description##*/}
	fi
	take_side_settings
	trim "$description$(strip_directories "$wrapper")"
	description=${trimmed:-none}
	if [ -z "$LABEL" ]; then
		# ASCII only, as cutting could split a character.
		trim "$(printf '%s' "${trimmed:-plain}" | tr -cd ' -~' |
			sed -e 's/^env \([A-Z]\)/\1/' -e 's/^BIN=//' | cut -c 1-40)"
		LABEL=${trimmed:-$side}
	fi
	check_settings
	# A wrapper may change directory.
	case $BIN in /*) ;; *) BIN=$PWD/$BIN ;; esac
	case $SCRATCH in /*) ;; *) SCRATCH=$PWD/$SCRATCH ;; esac
	keep_side "$side"
}

# read_sides TEXT TEXT
read_sides() {
	wrapper='' description='' file='' plan='' keys_shared=$keys_given
	keep_side shared
	read_side A "$1"
	read_side B "$2"
	[ "$A_LABEL" != "$B_LABEL" ] || A_LABEL="A $A_LABEL" B_LABEL="B $B_LABEL"
}

# Refuses a wrapper that does not run a probe, or not as it was meant to.
check_wrapper() {
	find_probes
	case "$probes " in
	*' control '*) probe=control ;;
	*) probe=${probes##* } ;;
	esac
	answer=$(OSGAUGE_WRAPPER="exec 2>&1$newline$wrapper" \
		"$tools/try" "$TIMEOUT" "$BIN/$probe" --list) ||
		refuse "side $side cannot run: ${answer##*"$newline"}"
	case $newline$answer in
	# The loader only warns, and both sides would be the same.
	*'cannot be preloaded'*)
		refuse "side $side cannot run: $(printf '%s\n' "$answer" |
			sed -n '/cannot be preloaded/{s/: ignored\.$//;p;q;}')"
		;;
	*"$newline$probe/"*) ;;
	*) refuse "side $side does not run the command that is put after it" ;;
	esac
	# One that loses a failure's status may not be waiting at all.
	answer=$("$tools/try" "$TIMEOUT" /bin/sh -c 'exit 1') || return 0
	answer=$("$tools/try" "$TIMEOUT" /bin/sh -c 'sleep 1; echo waited')
	case $answer in *waited*) ;; *) refuse "side $side does not wait for its command" ;; esac
}

# Puts back the settings that a wrapper clears. Only then: an emulator or a
# loader must get the probe itself, and not env.
restore_environment() {
	env_program=$(command -v env)
	seen=$("$tools/try" "$TIMEOUT" "$env_program") || return 0
	lost=
	for key in SCRATCH TIMEOUT MEMORY DISK PEER; do
		eval "value=\$$key"
		case $newline$seen in *"${newline}OSGAUGE_$key="*) continue ;; esac
		[ -z "$value" ] || lost="$lost \"OSGAUGE_$key=\$OSGAUGE_$key\""
	done
	[ -n "$lost" ] || return 0
	case $BIN in *=*) refuse "side $side: env cannot run probes from a path with =" ;; esac
	wrapper="$wrapper '$env_program'$lost"
	export OSGAUGE_WRAPPER="$wrapper"
}

# The env lines of this side's own build, as seen through its wrapper.
describe_side() {
	printf 'env pair %s\nenv wrapper %s\n' "$pair" "$description"
	describer=$BIN/tools/env
	[ -x "$describer" ] || describer=$tools/env
	if seen=$("$tools/try" "$TIMEOUT" "$describer" "$SCRATCH") &&
		printf '%s\n' "$seen" | grep '^env '; then
		return
	fi
	say "side $side: the machine is described from outside the wrapper"
	"$describer" "$SCRATCH"
}
