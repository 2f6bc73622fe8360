#!/bin/sh
# Stands in for QEMU and the guest in it, as lib/guest/protocol.h describes; the
# console is standard error. It leaves its arguments, one a line, in $T/boots/PID,
# its id in $T/pids, and what it was given in $T/image, $T/ramdisk and $T/orders.
# The image's second line names a script, which sets the figure and may replace
# at_boot and at_job. What they append to $profiles comes from the plugin.
if [ "$1" = -plugin ]; then
	[ -z "${FAKE_NO_PLUGINS-}" ] || exit 1
	shift 2
fi
if [ "$1" = --version ]; then
	echo "QEMU emulator version ${FAKE_VERSION:-7.2.1} (a stand-in)"
	exit
fi
echo $$ >>"$T/pids"
printf '%s\n' "$@" >"$T/boots/$$"
while [ $# -gt 1 ]; do
	case $1 in
	-kernel) cat "$2" >"$T/image" && kernel=$(tr -d '\0' <"$2" | sed -n 2p) ;;
	-append) options=$2 ;;
	-initrd) initrd=$2 && cat "$initrd" >"$T/ramdisk" ;;
	-plugin) profiles=${2##*,out=} && profiles=${profiles%,ramdisk=*} ;;
	-drive) disk=${2##*file=} && head -n 1 "$disk" >>"$T/disks" ;;
	esac
	shift
done
echo "$kernel" >>"$T/order"

figure=1000 memory=600
at_boot() { :; }
at_job() { :; }
# shellcheck disable=SC1090 # the test writes it
. "./$kernel.sh"

tell() {
	printf 'osgauge> %s\n' "$*"
}

answer() {
	unit=ns
	while [ "${1#/osgauge/}" = "$1" ]; do shift; done
	program=${1#/osgauge/}
	shift
	[ "$1" != --counted ] || { unit=insn && shift; }
	case $program$1 in
	tools/env*)
		printf 'osgauge> out env %s\n' 'version 0.2' "release ${kernel##*/}" \
			'machine x86_64' 'virtual qemu' 'filesystem tmpfs' 'running 3' \
			"memory $memory" "cmdline $options"
		;;
	control--list) tell out control/chain ;;
	control--plan) tell out job control 1 control/chain ;;
	one--plan)
		tell out job headline 1 one/a one/b
		[ $unit = ns ] ||
			printf 'osgauge> out skip one/far/size=%sk needs a cache\n' 1 2 4 8 16 32
		;;
	*--record)
		round=$2 role=headline
		shift 4
		for name; do
			case $program in
			control) role=control value=50 ;;
			*) at_job && value=$figure || return ;;
			esac
			tell out "metric $name $unit lower $role - 1 Fakes | $name"
			tell out "value $round $name $value -"
		done
		;;
	esac
}

at_boot
tell ready "${kernel##*/}"
set --
while read -r order text; do
	printf '%s %s\n' "$order" "$text" >>"$T/orders"
	case $order in
	arg) set -- "$@" "$text" ;;
	run)
		case $* in
		*/osgauge/*) answer "$@" ;;
		*) false ;;
		esac
		tell end $?
		set --
		;;
	esac
done
