# Reads the settings into variables named as their keys.
# shellcheck shell=sh disable=SC2034,SC2153,SC2154 # parts of osgauge share variables

keys='PROFILE ROUNDS ONLY SKIP LABEL NOTE SCRATCH MEMORY DISK RESULTS OUT BIN PEER LIKE
TIMEOUT'

# set_command KEY VALUE WHERE: for lat_cmd, which finds it in the environment.
set_command() {
	case ${1#*_} in
	'' | *[!A-Za-z0-9_]* | ?????????????????????????*)
		refuse "$3$1: the name must be 1 to 24 letters, digits or _"
		;;
	esac
	# The environment overrides CONFIG.
	eval "is_set=\${OSGAUGE_$1+yes}"
	case $is_set:$3 in yes:CONFIG*) return ;; esac
	export "OSGAUGE_$1=$2"
}

# set_key KEY VALUE WHERE
set_key() {
	case $1 in CMD_* | PREPARE_*)
		set_command "$@"
		return
		;;
	esac
	for known in $keys; do
		[ "$1" = "$known" ] || continue
		case $2 in
		*[[:cntrl:]]*) refuse "$3$1 must be one line without control characters" ;;
		esac
		# Only the key, one of ours, is evaluated; the value stays text.
		eval "$known=\$2"
		keys_given="$keys_given $known "
		return
	done
	refuse "$3unknown setting '$1'; see 'osgauge help'"
}

# Sets $trimmed. A carriage return counts as a blank.
trim() {
	trimmed=${1#"${1%%[![:space:]]*}"}
	trimmed=${trimmed%"${trimmed##*[![:space:]]}"}
}

# config_value TEXT WHERE: sets $value, without quotes or comment.
config_value() {
	trim "$1"
	case $trimmed in
	\"* | \'*)
		value=${trimmed#?}
		quote=${trimmed%"$value"}
		case $value in *"$quote"*) ;; *) refuse "$2no closing quote" ;; esac
		trim "${value#*"$quote"}"
		value=${value%%"$quote"*}
		case $trimmed in '' | \#*) ;; *) refuse "$2text after the closing quote" ;; esac
		;;
	*)
		trim "${1%%[[:blank:]]\#*}"
		value=$trimmed
		;;
	esac
}

# shellcheck disable=SC2094 # it only compares the name
read_config() {
	[ -e "$1" ] || return 0
	if [ ! -f "$1" ] || [ ! -r "$1" ]; then refuse "cannot read $1"; fi
	byte_order_mark=$(printf '\357\273\277')
	carriage_return=$(printf '\r')
	line_number=0
	while IFS= read -r line || [ -n "$line" ]; do
		line_number=$((line_number + 1))
		where="CONFIG, line $line_number: "
		[ "$1" = "$top/CONFIG" ] || where="CONFIG $1, line $line_number: "
		[ ${#line} -le 4096 ] || refuse "${where}longer than 4096 bytes"
		trim "${line#"$byte_order_mark"}"
		line=$trimmed
		case $line in
		*"$carriage_return"*) refuse "${where}lines must end in LF or CRLF, not in CR alone" ;;
		'' | \#*) continue ;;
		*=*) ;;
		*) refuse "${where}expected KEY=value" ;;
		esac
		config_value "${line#*=}" "$where"
		trim "${line%%=*}"
		set_key "$trimmed" "$value" "$where"
	done <"$1"
}

# Only a warning: the environment is not ours alone.
warn_of_unknown_keys() {
	# shellcheck disable=SC2013 # one word a name
	for key in $(awk 'BEGIN { for (name in ENVIRON)
		if (sub(/^OSGAUGE_/, "", name)) print name }'); do
		case $key in CMD_* | PREPARE_*) continue ;; esac
		for known in $keys BUILD CONFIG FORMAT; do
			[ "$key" != "$known" ] || continue 2
		done
		say "warning: OSGAUGE_$key is not a setting, and is ignored"
	done
}

read_environment() {
	warn_of_unknown_keys
	for key in $keys; do
		eval "is_set=\${OSGAUGE_$key+yes} value=\${OSGAUGE_$key-}"
		[ -z "$is_set" ] || set_key "$key" "$value" OSGAUGE_
	done
}

# Sets $assignments to make's command line, unexpanded.
ask_make() {
	assignments=$(awk -f "$top/scripts/driver/makeflags.awk") ||
		refuse 'a setting must be one line without control characters'
}

read_make_flags() {
	IFS=$newline
	# shellcheck disable=SC2086 # one assignment a line
	set -- $assignments
	IFS=$blanks
	for assignment; do
		key=${assignment%%=*}
		key=${key%%[:+?]*}
		case $key in
		O | CC | CFLAGS | LDFLAGS | AR | BACKEND | PREFIX | DESTDIR | TESTS) ;;
		*) set_key "$key" "${assignment#*=}" '' ;;
		esac
	done
}

# load_settings [--from-make] [KEY=value...]
load_settings() {
	# First, while the environment is as make left it.
	case " $* " in *' --from-make '*) ask_make ;; esac
	keys_given=
	for key in $keys; do eval "unset $key; $key="; done
	find_config
	read_config "$config"
	# From here on it lists what was given for this very run.
	keys_given=
	read_environment
	for argument; do
		case $argument in
		--from-make) read_make_flags ;;
		*=*) set_key "${argument%%=*}" "${argument#*=}" '' ;;
		*) refuse "expected KEY=value, not '$argument'" ;;
		esac
	done
	fill_defaults
}

fill_defaults() {
	: "${PROFILE:=default}" "${TIMEOUT:=10}" "${LABEL:=$(uname -r)}"
	[ -n "$RESULTS" ] || default_results
	: "${BIN:=$build}" "${SCRATCH:=${TMPDIR-}}"
	if [ -z "$SCRATCH" ]; then
		SCRATCH=/tmp
		if [ -d /var/tmp ] && [ -w /var/tmp ]; then SCRATCH=/var/tmp; fi
	fi
	# No path may look like an option.
	for key in SCRATCH RESULTS OUT BIN LIKE; do
		eval "value=\$$key"
		case $key:$value in OUT:-) ;; "$key":-*) eval "$key=./\$value" ;; esac
	done
}

export_probe_settings() {
	export OSGAUGE_SCRATCH="$SCRATCH" OSGAUGE_TIMEOUT="$TIMEOUT"
	unset OSGAUGE_WRAPPER OSGAUGE_FORMAT OSGAUGE_MEMORY OSGAUGE_DISK OSGAUGE_PEER
	[ -z "$MEMORY" ] || export OSGAUGE_MEMORY="$MEMORY"
	[ -z "$DISK" ] || export OSGAUGE_DISK="$DISK"
	[ -z "$PEER" ] || export OSGAUGE_PEER="$PEER"
}
