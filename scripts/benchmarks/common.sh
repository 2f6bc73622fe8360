# For the benchmarks, which run from the top level after make.
# shellcheck disable=SC2034 # used by the scripts that read this one
BIN=${OSGAUGE_BUILD:-bin}
: "${PAIRS:=11}"
export LC_ALL=C

needs() {
	for tool; do
		command -v "$tool" >/dev/null || {
			echo "$0: needs $tool" >&2
			exit 77
		}
	done
}

# The median of the numbers on standard input.
median() {
	sort -n | awk '{ v[NR] = $1 }
		END { if (NR) print (v[int((NR + 1) / 2)] + v[int(NR / 2) + 1]) / 2 }'
}

# ours PROBE ARG...: the probe's first figure.
ours() {
	probe=$1
	shift
	"$BIN/$probe" --tsv "$@" | awk 'NR == 1 { print $2 }'
}

# versus TITLE 'OURS' 'THEIRS': each command prints one number. They take turns
# to go first, and the ratio is the median over the pairs, so that drift cancels.
versus() {
	pairs='' pair=0 our_command=$2 their_command=$3
	while [ $((pair += 1)) -le "$PAIRS" ]; do
		if [ $((pair % 2)) = 1 ]; then
			first=$(eval "$our_command") second=$(eval "$their_command")
		else
			second=$(eval "$their_command") first=$(eval "$our_command")
		fi
		if [ -z "$first" ] || [ -z "$second" ]; then
			printf '%-32s no figure\n' "$1"
			return 1
		fi
		pairs="$pairs$first $second
"
	done
	printf '%-32s ours %9.5g  peer %9.5g  ratio %.3f\n' "$1" \
		"$(printf %s "$pairs" | cut -d' ' -f1 | median)" \
		"$(printf %s "$pairs" | cut -d' ' -f2 | median)" \
		"$(printf %s "$pairs" | awk '{ print $1 / $2 }' | median)"
}

# cost TITLE CMD...: wall time and the largest process, by GNU time.
cost() {
	title=$1
	shift
	printf '%-32s %s\n' "$title" \
		"$(env time -o /dev/fd/3 -f '%e s, %M KiB' "$@" 3>&1 >/dev/null 2>&1)"
}
