# Refuses bad settings before anything runs.
# shellcheck shell=sh disable=SC2034,SC2153,SC2154 # parts of osgauge share variables

# check_count KEY VALUE LARGEST
check_count() {
	case $2 in
	0* | *[!0-9]* | ??????*) ;;
	*) [ "$2" -gt "$3" ] || return 0 ;;
	esac
	refuse "$1=$2: expected a whole number from 1 to $3"
}

# check_size KEY VALUE
check_size() {
	[ -z "$2" ] || "$tools/is_size" "$2" ||
		refuse "$1=$2: expected a size above 0, such as 512m or 2g"
}

# check_writable SETTING DIRECTORY. Tries it: permissions do not tell all.
check_writable() {
	[ -d "$2" ] || refuse "$1: no such directory"
	cause=$(mkdir "$2/.osgauge-$$" 2>&1 && rmdir "$2/.osgauge-$$") ||
		refuse "$1: cannot write there: ${cause##*: }"
}

check_profile() {
	case $PROFILE in
	quick | default | full) ;;
	*) refuse "PROFILE=$PROFILE: expected quick, default or full" ;;
	esac
}

check_commands() {
	commands=$(awk 'BEGIN { for (name in ENVIRON)
		n += name ~ /^OSGAUGE_CMD_/ && ENVIRON[name] != ""; print n + 0 }')
	[ "$commands" -le 16 ] || refuse "there are $commands CMD_ settings, and 16 is the most"
}

check_settings() {
	check_profile
	check_commands
	[ -z "$ROUNDS" ] || check_count ROUNDS "$ROUNDS" 1000
	check_count TIMEOUT "$TIMEOUT" 86400
	check_size MEMORY "$MEMORY"
	check_size DISK "$DISK"
	[ ${#LABEL} -le 100 ] || refuse 'LABEL is longer than 100 bytes'
	[ ${#NOTE} -le 1000 ] || refuse 'NOTE is longer than 1000 bytes'
	case $LABEL in *[!\ ]*) ;; *) refuse 'LABEL is only blanks' ;; esac
	case $PEER in
	-* | *[!A-Za-z0-9_.:%-]*) refuse "PEER=$PEER: expected a host name or address" ;;
	esac
	[ -d "$BIN" ] || refuse "BIN=$BIN: no such directory"
	check_writable "SCRATCH=$SCRATCH" "$SCRATCH"
}
