#!/bin/sh
# osgauge compare on made-up results: its mail, its causes, and its exit status.
# shellcheck disable=SC2016 # code for awk
. scripts/tests/common.sh

osgauge=$PWD/scripts/osgauge

# record LABEL ROWS [LINE...]: writes $T/LABEL with 20 rounds of each row. ROWS has
# words NAME=VALUE[:WOBBLE[:CALM]], in ns; rows q/... are rates. $mhz suits CALM.
record() {
	label=$1 rows=$2
	shift 2
	{
		printf '%s\n' 'osgauge-results 1' "env label $label" "$@"
		echo "$rows control/c=$((180000 / ${mhz:-3600}))" | awk -v mhz="${mhz:-3600}" '{
			for (i = 1; i <= NF; i++) {
				row = $i; sub(/=[^=]*$/, "", row)
				split(substr($i, length(row) + 2), part, ":")
				print "metric", row, row ~ /^q/ ? "MB/s higher" : "ns lower",
					row ~ /^control/ ? "control" : "headline", "- 1 Calls |", row
				for (round = 1; round <= 20; round++) {
					swing = (round * 7 % 5 - 2) / 2
					mark = part[3] + 0 ? "calm=" part[3] * (1 + swing / 1000) ",50," mhz ",0.7,0" : part[3]
					print "value", round, row, part[1] * (1 + part[2] + 0.002) ^ swing, 200, mark
				}
				if (part[3] + 0) print "env calm_level.0 0.7"
			}
		}'
		echo 'end complete 1'
	} >"$T/$label"
}

# counted LABEL: three boots, from lines of "NAME FUNCTION=COST... [/ COUNTER=COUNT...]".
counted() {
	awk -v label="$1" 'BEGIN {
		print "osgauge-results 1\nenv label " label "\nenv accel count\nenv counting plugin"
	} {
		print "metric", $1, $1 ~ /moves/ ? "moves" : "insn", "lower headline - 1 Calls |", $1
		total = 0; functions = counters = ""
		for (i = 2; i <= NF && $i != "/"; i++) {
			split($i, part, "=")
			total += part[2]
			functions = functions "function " $1 " " part[2] " 0 kernel " part[1] "\n"
		}
		while (++i <= NF) counters = counters " " $i
		for (boot = 1; boot <= 3; boot++)
			printf "value %d %s %s -\ncounters %s 1000%s\nsamples %s %s 0 1 exact\n%s",
				boot, $1, total, $1, counters, $1, total, functions
	} END { print "end complete 1" }' >"$T/$1"
}

# says STATUS ARGUMENT...: also leaves the mail as one line in $T/said.
says() {
	said_status=$1
	shift
	expect_status "$said_status" "$osgauge" compare "$@"
	case $* in
	*--tsv* | *--markdown*) ;;
	*--all*) LC_ALL=C lacks "$T/out" '.{73}|[^ -~]| $' ;;
	*)
		LC_ALL=C lacks "$T/out" '.{73}|[^ -~]| $'
		[ "$(wc -l <"$T/out")" -le 60 ] || fail "over 60 lines: $(cat "$T/out")"
		;;
	esac
	tr -s '\n ' '  ' <"$T/out" >"$T/said"
}

mail() {
	says 0 "$@" "$T/old" -- "$T/new"
}

check() {
	check_status=$1
	shift
	says "$check_status" --check "$@" "$T/old" -- "$T/new"
}

leads_with() {
	sed -n 2p "$T/out" >"$T/lead"
	has "$T/lead" "$1"
}

rows_are() {
	shown=$(awk '/^[a-z]+\/[^ ]* +[^ ]+ +\*?[0-9]/ { printf "%s%s", n++ ? " " : "", $1 }' "$T/out")
	[ "$shown" = "$*" ] || fail "rows $shown, not $*"
}

# invent SEED: some sides with awkward labels, names, sizes, causes and failures, in
# $T/side.N; and in $T/truth, each row's value on each side.
invent() {
	rm -f "$T"/side.*
	awk -v seed="$1" -v dir="$T" '
	function uniform() { return (seed = seed * 16807 % 2147483647) / 2147483647 }
	function pick(n) { return int(n * uniform()) }
	function word(n, text) {
		for (text = ""; n > 0; n--) text = text substr("abcdefgh_.=0123", 1 + pick(15), 1)
		return text
	}
	BEGIN {
		seed = seed * 7919 + 104729
		sides = pick(2) ? 2 : 3 + pick(6); rows = 1 + pick(pick(2) ? 12 : 150)
		split("ns MB/s insn ops/s % bytes", units); split("lower higher", ways)
		for (r = 0; r < rows; r++) {
			name[r] = "p" pick(9) "/c" r "/" word(pick(8) ? 1 + pick(25) : pick(160)) "z"
			unit[r] = units[1 + pick(6)]; level[r] = 10 ^ (9 * uniform() - 1)
			way[r] = unit[r] == "%" ? ways[1 + pick(2)] : ways[1 + (unit[r] ~ /\//)]
		}
		for (s = 1; s <= sides; s++) {
			file = dir "/side." s
			print "osgauge-results 1\nenv label s" s (pick(2) ? "" : " caf\303\251 " word(pick(90))) >file
			print "env cpu " word(1 + pick(2) * pick(150)) "\nenv note " word(1 + pick(200)) >file
			print "env command osgauge run ONLY=" word(pick(400)) "\nenv config_sum " s >file
			print "env libc glibc 2.36\nenv rounds 9\nenv release 6." s >file
			print "env kconfig.1 HZ=" s " X" word(pick(70)) >file
			for (r = 0; r < rows; r++) {
				print "metric", name[r], unit[r], way[r], "headline - 1 S |", "r" r >file
				if (s > 1 && !pick(25)) {
					print pick(2) ? "fail 1" : "skip", name[r], word(1 + pick(300)) >file
					continue
				}
				value = level[r] * (s == 1 || pick(3) == 0 ? 1 : 10 ^ ((uniform() - 0.5) * (pick(4) ? 0.5 : 5)))
				print s, name[r], way[r], value >(dir "/truth")
				for (round = 1; round <= 9; round++)
					print "value", round, name[r], value * (1 + (round - 5) / 4000), "-" >file
				if (!pick(9)) print "note", name[r], word(1 + pick(120)) >file
				if (unit[r] == "insn")
					printf "samples %s %g 0 1 exact\nfunction %s %g 0 kernel f%s\n",
						name[r], value, name[r], value, word(pick(3) * pick(40)) >file
			}
			print "end complete 1" >file
		}
	}'
}

# reads_back SHARE: at least this share of the true values is in the mail, and no other.
reads_back() {
	{ echo 'You wrote:' && sed 's/^/> /' "$T/out" && echo 'Odd.'; } >"$T/reply"
	"$osgauge" export --format tsv "$T/reply" >"$T/out" || fail "seed $seed: $(cat "$T/reply")"
	awk -v share="$1" 'NR == FNR { truth[$1, $2] = $4; way[$2] = $3; all++; next }
		FNR > 1 {
			split($0, cell, "\t")
			wanted = truth[substr(cell[1], 2, 1), cell[3]]; found++
			if (way[cell[3]] != cell[5] || !(cell[6] > 0.985 * wanted && cell[6] < 1.015 * wanted)) {
				print "wanted", wanted, "in", $0
				wrong = 1
			}
		} END { exit wrong || !found || found < share * all }' "$T/truth" "$T/out" ||
		fail "seed $seed: $(cat "$T/reply")"
}

any_mail_fits_and_reads_back() {
	seed=0
	while [ $((seed += 1)) -le "${MAIL_SEEDS:-25}" ]; do
		invent "$seed"
		says 0 "$T"/side.*
		has "$T/out" '^To repeat'
		! grep -q '^p[0-9]/' "$T/out" || reads_back 0
		says 0 --all "$T"/side.*
		reads_back 1
	done
}

a_wrapped_mail_is_read_whole_or_refused() {
	record old 'p/a/rather/long/name/of/a/row=10000 q/a=100'
	record new 'p/a/rather/long/name/of/a/row=20000 q/a=150'
	record third 'p/a/rather/long/name/of/a/row=5000 q/a=200'
	for third in '' "$T/third"; do
		says 0 "$T/old" "$T/new" ${third:+"$third"}
		sed 's/^/> /' "$T/out" >"$T/quoted"
		"$osgauge" export --format tsv "$T/quoted" >"$T/whole"
		for width in 56 60 64 68 72; do
			fold -s -w "$width" "$T/quoted" | sed 's/^[^>]/> &/' >"$T/wrapped"
			if "$osgauge" export --format tsv "$T/wrapped" >"$T/got" 2>"$T/err"; then
				cmp "$T/whole" "$T/got" || fail "misread: $(cat "$T/wrapped")"
			else
				has "$T/err" wrapped
			fi
		done
	done
}

losses_come_first_and_largest_first() {
	record old 'a/x=100 b/x=100 c/x=100 d/x=100 q/x=100 f/x=100'
	record new 'a/x=110 b/x=50 c/x=300 d/x=101 q/x=50 f/x=80'
	mail
	has "$T/out" '^osgauge: new against old: 3 worse, 2 better, 1 same$'
	rows_are c/x q/x a/x b/x f/x d/x
	has "$T/out" '^q/x +MB/s +100 +50.0 +-50% \+/-[0-9.]+ +WORSE$'
	margin=$(awk '$1 == "c/x" { print substr($6, 4) }' "$T/out")
	mail --tsv
	awk -v margin="$margin" '$1 == "c/x" { reach = $9 - $7 > $7 - $8 ? $9 - $7 : $7 - $8
		exit !($7 == 200 && reach <= margin && margin < reach + 0.11) }' "$T/out"
}

a_long_mail_keeps_the_largest_and_counts_the_rest() {
	record old "$(awk 'BEGIN { while (i++ < 90) printf "p/n%d=100 ", i }') p/gain=100"
	record new "$(awk 'BEGIN { while (i++ < 90) printf "p/n%d=%d ", i, 110 + i }') p/gain=10"
	mail
	has "$T/out" '^p/n90 '
	has "$T/out" '^p/gain '
	lacks "$T/out" '^p/n1 '
	has "$T/out" "^$((91 - $(grep -c '^p/' "$T/out"))) more rows changed"
	[ "$(wc -l <"$T/out")" -ge 58 ] || fail 'room was left'
	mail --all
	[ "$(grep -Ec '^p/.*(WORSE|better)$' "$T/out")" -eq 91 ] || fail 'not all'
}

unclear_rows_are_summed_up() {
	record old 'p/a=100:0.3 p/b=100'
	record new 'p/a=101:0.3 p/b=100'
	mail --tsv
	reach=$(awk '$1 == "p/a" { print int($9) + 1 }' "$T/out")
	mail
	has "$T/out" "^1 unclear row is known only to within $reach%"
}

many_sides_share_a_table_and_the_best_is_marked() {
	record a 'p/a=100 q/a=100'
	record b 'p/a=150 q/a=150'
	record c 'p/a=80 q/a=50'
	says 0 "$T/a" "$T/b" "$T/c"
	has "$T/out" '^p/a +ns +100 +\+50.0% WORSE +\*-20.0% better$'
	has "$T/out" '^q/a +MB/s +100 +\*\+50.0% better +-50.0% WORSE$'
	says 1 --check "$T/a" -- "$T/a" -- "$T/a" -- "$T/a" -- "$T/a" -- "$T/a" -- "$T/a" -- "$T/c"
	[ "$(grep -c '^p/a ' "$T/out")" -eq 2 ] || fail 'it does not continue below'
	has "$T/out" '^  \[8\] c: 1 worse, 1 better'
}

counted_rows_name_functions_that_add_up() {
	echo 'p/a entry=300 copy=500 walk=200 tiny=10' | counted old
	echo 'p/a entry=300 copy=1540 walk=130 tiny=13' | counted new
	mail
	has "$T/out" '^p/a +insn +1010 +1983 '
	has "$T/out" '^    copy \+1040, walk -70, tiny \+3$'
	mail --all
	has "$T/out" '^    copy \+1040, walk -70, tiny \+3$'
	echo 'p/a entry=300 copy=616 walk=200 tiny=10' | counted new
	mail
	has "$T/out" '^p/a +insn +1010 +1126 +\+11% ' # 11.49, which is rounded once
}

moved_work_is_no_cause() {
	printf '%s\n' 'p/inlined outer=100 inner=900 check=10' 'p/renamed alloc=400 check=10' \
		'p/shifted one=900 two=100 check=10' | counted old
	printf '%s\n' 'p/inlined outer=995 check=110' 'p/renamed alloc_noprof=420 check=110' \
		'p/shifted one=400 two=600 check=110' | counted new
	mail
	has "$T/said" 'p/inlined [^p]* check \+100, inner -5 895 moved from inner to outer'
	has "$T/said" 'check \+100, alloc_noprof \+20 400 moved from alloc to alloc_noprof'
	has "$T/said" 'check \+100 500 moved from one to two'
}

rows_with_one_cause_are_grouped() {
	for side in old:0 new:1; do
		awk -v more="${side#*:}" 'BEGIN {
			while (i++ < 9) print "p/n" i, "work=1000 memset=" 1 + more * (500 + i)
			while (i++ < 20) print "s/n" i, "work=1000"
			print "r/a work=1000 walk=" 1 + more * 100
		}' | counted "${side%:*}"
	done
	mail
	rows_are p/n9 p/n8 p/n7 p/n6 r/a
	has "$T/out" '^    likewise p/n5 \+50%, p/n4 .* p/n1 \+50%$'
}

counters_show_where_the_count_is_the_same() {
	for side in old:0 new:2; do
		awk -v n="${side#*:}" 'BEGIN {
			while (i++ < 20) print "p/n" i, "work=" 3000 - 100 * i " / locked_instructions=3 address_space_switches=" n
		}' | counted "${side%:*}"
	done
	mail
	has "$T/out" ' 20 same$'
	has "$T/said" 'p/n20 [^p]* same address-space switches 0 -> 2 likewise p/n19, .* more'
	lacks "$T/out" locked
}

counts_are_not_said_to_be_in_pairs() {
	for side in old new; do
		echo 'p/a work=100' | counted $side
		sed 's/^env accel.*/&\
env pair 1/' "$T/$side" >"$T/paired" && mv "$T/paired" "$T/$side"
	done
	mail
	has "$T/out" '^Counted instructions. Each side: '
}

line_moves_may_rise_from_zero() {
	echo 'p/a/stat=line_moves' | counted old
	echo 'p/a/stat=line_moves sys_getppid(calls)=1.5' | counted new
	check 1
	has "$T/said" 'moves 0 1.50 \+1.50 WORSE sys_getppid\(calls\) \+1.50 '
	lacks "$T/out" 'inf|nan'
}

a_row_has_its_notes() {
	record old p/a=100 'note p/a on ext4'
	record new p/a=200 'note p/a on xfs'
	mail
	has "$T/said" 'WORSE old: on ext4, new: on xfs'
}

a_new_failure_leads() {
	record old 'p/a=100 p/b=200' 'fail 1 p/x exit 1'
	record new 'p/b=200' 'fail 1 p/x exit 1' 'fail 1 p/a the kernel logged: WARNING: at fs/open.c:9'
	check 1
	leads_with '^FAILED in new: p/a: the kernel logged: WARNING: at fs/open.c:9$'
	has "$T/out" '^FAILED: p/x: exit 1$'
	check 0 --only p/b
	lacks "$T/out" FAILED
	record new 'p/b=200' 'skip p/a no such call'
	check 125
	has "$T/out" '^NOT MEASURED in new: p/a$'
	has "$T/out" '^Skipped in new: p/a: no such call$'
}

trouble_with_the_machine_leads() {
	record old p/a=100
	record new p/a=150:0:busy
	check 125
	leads_with '^DISTURBED in new: another process'
	has "$T/out" '^NOT CONFIRMED: p/a '
	record new p/a=115 'env stolen 16'
	check 125
	leads_with '^DISTURBED in new: the host took 16%'
	mhz=3000 record new p/a=120
	check 125
	leads_with '^DISTURBED: the controls ran up to 2[01]% slower on new'
	record old 'p/a=100:0:90 p/b=7'
	mhz=3240 record new 'p/a=111:0:100 p/b=7'
	check 125
	leads_with '^CLOCK: old ran at 3.60 GHz, new at 3.24 GHz'
	has "$T/out" '^p/a +ns +90.0 +90.0 '
	has "$T/out" '^p/b \(w\) '
}

a_small_change_between_builds_gets_a_caveat() {
	record old p/a=100 'env kernel #1'
	record new p/a=106.8 'env kernel #2'
	mail --threshold 1
	has "$T/said" 'link order .* same is within 1%'
	record new p/a=106.8 'env kernel #1'
	mail --threshold 1
	lacks "$T/said" 'link order'
}

a_folded_command_runs_as_it_was_typed() {
	long=$(awk 'BEGIN { while (i++ < 40) printf "it is %d; $x ", i }')
	for words in "'$long' ''" "ONLY=$(echo "$long" | tr -d ' ;$') 'a b'" \
		"$(awk 'BEGIN { while (i++ < 50) printf "\047a\047\\\047\047%d\047", i }')"; do
		record old p/a=100 "env command osgauge ab $words"
		record new p/a=100 "env command osgauge ab $words"
		mail --all
		print='osgauge() { printf "<%s>\n" "$@"; };'
		sh -c "$print osgauge ab $words" >"$T/typed"
		sh -c "$print $(sed '1,/^To repeat/d' "$T/out")" | diff "$T/typed" - || fail "$(cat "$T/out")"
	done
}

two_dashes_force_sides() {
	record old p/a=100 'env label x'
	record new p/a=120 'env label x'
	says 2 "$T/old" "$T/new"
	has "$T/err" 'one configuration'
	mail --tsv
	has "$T/out" '^p/a	x	x #2	ns	100	120	20.000	[0-9.]+	[0-9.]+	worse$'
	record other p/a=101
	says 0 "$T/old" "$T/other" -- "$T/new"
	has "$T/out" '^MIXED in x'
}

check_tells_errors_from_verdicts() {
	record old 'p/a=100 p/a/copies=2=100 p/b=100'
	record new 'p/a=100 p/a/copies=2=130 p/b=100'
	check 1
	check 0 --only p/a --only p/b
	check 0 --threshold 40
	for slip in --only=p/b,typo --only= --threshold=x --threshold=0 --what --all=1 -- "$T/absent"; do
		says 128 "$slip" --check "$T/old" "$T/new"
	done
	says 128 --check "$T/old"
	says 128 --check "$T/old" --
	record vague 'p/a=110:1 p/a/copies=2=100 p/b=100'
	says 125 --check "$T/old" "$T/vague"
	says 1 --check "$T/old" "$T/new" "$T/vague"
}

run_tests any_mail_fits_and_reads_back a_wrapped_mail_is_read_whole_or_refused \
	losses_come_first_and_largest_first \
	a_long_mail_keeps_the_largest_and_counts_the_rest unclear_rows_are_summed_up \
	many_sides_share_a_table_and_the_best_is_marked \
	counted_rows_name_functions_that_add_up moved_work_is_no_cause \
	rows_with_one_cause_are_grouped counters_show_where_the_count_is_the_same \
	counts_are_not_said_to_be_in_pairs \
	line_moves_may_rise_from_zero a_row_has_its_notes a_new_failure_leads \
	trouble_with_the_machine_leads a_small_change_between_builds_gets_a_caveat \
	a_folded_command_runs_as_it_was_typed two_dashes_force_sides \
	check_tells_errors_from_verdicts
