# Judges the output of bin/tools/planted. Exits 1 if a check failed or is absent.

function check(name, title, slack) {
	if (name in skipped) {
		printf "  %-38s skipped:\n    %s\n", title, skipped[name]
		return
	}
	if (!(name in value)) {
		failed = 1
		printf "  %-38s FAILED: no figure\n", title
		return
	}
	good = value[name] >= 100 - slack && value[name] <= 100 + slack
	failed = failed || !good
	printf "  %-38s %6.1f%%  (within %d)  %s\n", title, value[name], slack,
		good ? "ok" : "FAILED"
}

{
	split($1, part, "[/:]")
	name = part[2] ($1 ~ /stat=step/ ? "_step" : "")
}
$2 == "skipped:" { skipped[name] = substr($0, index($0, "skipped: ") + 9); next }
$2 ~ /^[0-9.]+$/ { value[name] = $2 + 0; next }
{ print }

END {
	# A batch takes 1 ms or more: a clock must be good to a hundredth of that.
	print "The clock:"
	good = ("clock" in value) && value["clock"] < 10000 && value["clock_step"] < 10000
	failed = !good
	if ("clock" in value)
		printf "  a reading costs %.0f ns, and its least step is %.0f ns  %s\n",
			value["clock"], value["clock_step"], good ? "ok" : "FAILED"
	else
		print "  FAILED: no figure"
	print "\nMeasured, as a share of what is known:"
	check("delay", "a planted delay of 100 us", 2)
	check("doubling", "twice the work, against twice the time", 3)
	print "\nCounted by the kernel, as a share of what the harness claims:"
	check("faults", "page faults", 2)
	check("switches", "context switches", 2)
	check("bytes", "bytes read", 1)
	exit failed
}
