# The trend command, on invented series. lib/tests/test_trends.c tests its method.
. scripts/tests/common.sh

# trend STATUS ARGUMENT...
trend() {
	trend_status=$1
	shift
	expect_status "$trend_status" scripts/osgauge trend "$@"
	case $* in *--tsv*) ;; *) LC_ALL=C lacks "$T/out" '.{73}|[^ -~]| $' ;; esac
}

# rows_are LINE...: the metric, base, new, rounded change and verdict of each row of --tsv.
rows_are() {
	awk -F '\t' 'NR > 1 { print $1, $2, $3, $7 == "" ? "-" : sprintf("%.0f", $7), $10 }' "$T/out" | sort >"$T/rows"
	printf '%s\n' "$@" | sort | diff - "$T/rows" || fail 'other rows'
}

# table RUNS [UNIT]: from lines of METRIC and each version's VALUE[~SPREAD], or "-".
table() {
	awk -v runs="$1" -v unit="${2:-ns}" 'BEGIN { print "label run metric unit better value" } {
		for (v = 2; v <= NF; v++)
			for (run = 1; run <= runs && $v != "-"; run++) {
				spread = split($v, part, "~") > 1 ? part[2] : 0.1
				print "v" v - 1, run, $1, unit, "lower", part[1] + (run - (runs + 1) / 2) * spread
			}
	}' >"$T/table"
}

versions_have_steps_a_best_spreads_and_gaps() {
	table 3 <<-END
		flat 100 100 100 100
		step 100 80 120 120
		shaky 100 100 100~9 100
		late - - 100 100
		hole 100 - 150 150
		blip 100 150 100 100
	END
	trend 0 --tsv "$T/table"
	has "$T/out" '^metric	base	new	unit	base_value	new_value	change_percent	low	high	verdict$'
	rows_are 'step v1 v2 -20 better' 'step v2 v3 50 worse' 'hole v1 v3 50 worse' \
		'blip v1 v2 50 worse' 'blip v2 v3 -33 better'
	order=$(awk '$3 == "v2" { printf "%s ", $1 }' "$T/out")
	[ "$order" = 'step blip ' ] || fail "the order is $order"
	trend 0 "$T/table"
	has "$T/out" '^Best overall: v1,'
	has "$T/out" '^  step: 80.0 ns in v2$'
	has "$T/out" 'v2 -> v3: shaky, spread 1% -> 9%$'
	has "$T/out" 'late: missing before v3$'
	has "$T/out" 'hole: missing in v2$'
	[ "$(grep -c 'a spike' "$T/out")" -eq 1 ] || fail 'not one spike'
	lacks "$T/out" flat
}

a_step_shows_among_lesser_ones() {
	echo 'a 100~0.4 104~0.4 96~0.4 106~0.4 106~0.4 103~0.4 110~3 106~0.4' | table 3
	trend 0 --tsv "$T/table"
	has "$T/out" '^a	v3	v4	.*	worse$'
}

the_sizes_of_a_sweep_share_a_row() {
	printf 's/size=%s\n' '4k 100 100' '64k 100 120' '1m 100 125' '4m 100 130' | table 3
	trend 0 "$T/table"
	has "$T/out" '^  s/size=64k +ns +100 +120 +\+20% .*WORSE$'
	has "$T/out" '2 more sizes, to size=4m: \+25% to \+30%$'
}

a_short_creep_is_found() {
	echo 'slow 100~1 102~1 104~1 106~1 108~1 110~1 112~1 114~1 116~1' | table 3
	trend 1 --check --tsv "$T/table"
	rows_are 'slow v1 v9 16 worse'
}

bare_numbers_get_no_verdict() {
	echo 'bare 100 290' | table 1
	trend 125 --check --tsv "$T/table"
	rows_are 'bare v1 v2 190 untested'
	echo 'bare 100' | table 1
	trend 2 "$T/table"
}

a_count_may_rise_from_zero() {
	echo 'retries 0 0 0 0 0 0 0 0 40 40 40 40' | table 1 count
	trend 1 --check "$T/table"
	has "$T/out" '^v8 -> v9$'
	lacks "$T/out" 'nan|inf'
}

the_gate_takes_rows_and_a_threshold() {
	printf '%s\n' 'a 100 100 103' 'a/copies=2 100 100 200' 'b 100 150 100' 'gone 100 100 -' | table 3
	trend 1 --check "$T/table"
	trend 0 --check --only a,b "$T/table"
	trend 1 --check --only a --threshold 1 "$T/table"
	trend 125 --check --only gone "$T/table"
	trend 128 --check --only a,typo "$T/table"
	trend 128 --check "$T/absent"
	trend 128 --check --threshold x "$T/table"
	expect_status 128 env OSGAUGE_BUILD="$T" scripts/osgauge trend --check "$T/table"
}

# nights LABEL: 40 results files, with a little jitter. "%d" in LABEL is the week.
nights() {
	awk -v label="$1" -v dir="$T" 'BEGIN {
		for (n = 1; n <= 40; n++) {
			file = sprintf("%s/night%02d", dir, n)
			print "osgauge-results 1\nenv label " sprintf(label, n / 7) >file
			printf "env date 2026-%02d-%02dT03:00:00Z\n", 1 + (n > 31), (n - 1) % 31 + 1 >file
			value["step"] = n < 8 ? 100 : 120
			value["spike"] = n == 20 ? 150 : 100
			value["tonight"] = n == 40 ? 130 : 100
			value["second"] = n > 10 && n < 26 && n % 2 ? 200 : 100
			value["p/broken"] = 100
			value["host"] = value["control/a"] = n < 30 || n > 34 ? 100 : 115
			for (name in value) {
				print "metric", name, "ns lower", name ~ /^control/ ? "control" : "headline", "- 1 S |", name >file
				if (name == "p/broken" && n > 37)
					print "fail 1 p crashed: Aborted" >file
				else
					print "value 1", name, value[name] * (1 + (n * 7 % 5 - 2) / 2000), "-" >file
			}
			print "end complete 1" >file
			close(file)
		}
	}'
}

nights_have_steps_spikes_and_failures() {
	for label in nightly week%d; do
		nights $label
		trend 0 --tsv "$T"/night*
		rows_are 'step 2026-01-07 2026-01-08 20 worse' 'second 2026-01-10 2026-01-11 100 worse' \
			'host 2026-01-29 2026-01-30 15 unclear' 'host 2026-02-03 2026-02-04 -13 unclear' \
			 'tonight 2026-02-08 2026-02-09 30 unclear' \
			'p/broken 2026-02-06 2026-02-07 - failed'
	done
	trend 0 "$T"/night*
	has "$T/out" '^  spike +ns +100 +150 '
	has "$T/out" 'in 3 of 3 runs: crashed: Aborted$'
	for entry in 1:step 1:p/broken 0:spike 0:second 125:tonight; do
		trend "${entry%:*}" --check --only "${entry#*:}" "$T"/night*
	done
	trend 125 --check --only host "$T"/night[0-2]* "$T"/night3[0-4]
	trend 1 --check --only second "$T"/night[01]* "$T"/night2[0-6]
}

# Its undisturbed figures are converted to one clock speed, and so stay as they were.
a_lasting_loss_of_clock_speed_does_not_pass() {
	for mhz in 3000 2600; do
		awk -v late=$mhz -v dir="$T" 'BEGIN {
			for (n = 10; n < 30; n++) {
				file = dir "/night" n
				mhz = n < 20 ? 3000 : late
				print "osgauge-results 1\nenv label nightly\nenv calm_level.0 0.7\nenv night", n >file
				print "metric p/a ns lower headline - 1 S | a" >file
				for (round = 1; round <= 8; round++) {
					value = (300000 + 100 * round + n) / mhz
					print "value", round, "p/a", value, "- calm=" value ",50," mhz ",0.7,0" >file
				}
				print "end complete 1" >file
				close(file)
			}
		}'
		scripts/osgauge trend --check "$T"/night* >"$T/out"
		echo $? >>"$T/statuses"
	done
	[ "$(xargs <"$T/statuses")" = '0 125' ] || fail "$(cat "$T/statuses" "$T/out")"
}

run_tests a_lasting_loss_of_clock_speed_does_not_pass \
	versions_have_steps_a_best_spreads_and_gaps a_step_shows_among_lesser_ones \
	the_sizes_of_a_sweep_share_a_row a_short_creep_is_found bare_numbers_get_no_verdict \
	a_count_may_rise_from_zero the_gate_takes_rows_and_a_threshold \
	nights_have_steps_spikes_and_failures
