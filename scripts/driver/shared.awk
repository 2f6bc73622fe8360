# Reads side A's plan, a line "--" and side B's. Prints the jobs that both have,
# and a skip line for every other name. Fails if they share only controls.

function leave_out(name, owner) {
	skips = skips "skip " name " only side " owner " has it\n"
	if (++alone[owner] <= 3)
		examples[owner] = examples[owner] " " name
}

function tell(owner) {
	if (alone[owner])
		printf "osgauge: left out, as only side %s has them:%s%s\n", owner, examples[owner],
			(alone[owner] > 3 ? " and " (alone[owner] - 3) " more" : "") | "cat >&2"
}

BEGIN { side = "A" }

$0 == "--" { side = "B" }

$1 == "job" {
	job[side, ++jobs[side]] = $0
	for (i = 4; i <= NF; i++)
		has[side, $i] = 1
	others += $2 != "control"
}

$1 == "skip" || $1 == "fail" { others++ }

END {
	for (j = 1; j <= jobs["A"]; j++) {
		count = split(job["A", j], word)
		names = ""
		kept = 0
		for (i = 4; i <= count; i++)
			if (("B", word[i]) in has) {
				names = names " " word[i]
				kept++
			} else {
				leave_out(word[i], "A")
			}
		if (kept)
			print "job", word[2], int(word[3] * kept / (count - 3)) names
		if (kept && (word[2] != "control" || !others))
			shared++
	}
	for (j = 1; j <= jobs["B"]; j++) {
		count = split(job["B", j], word)
		for (i = 4; i <= count; i++)
			if (!(("A", word[i]) in has))
				leave_out(word[i], "B")
	}
	printf "%s", skips
	tell("A")
	tell("B")
	exit !shared
}
