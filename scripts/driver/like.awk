# Prints a results file's jobs, less the controls, and last its profile.
# If it is unfit, prints only why, and fails.

function give_up(why) {
	problem = why
	exit
}

function valid_job(    i, probe) {
	if (NF < 4 || $2 !~ /^(headline|slow|detail|disk)$/)
		return 0
	if ($3 !~ /^(0|[1-9][0-9]*)$/ || length($3) > 9)
		return 0
	probe = $4
	sub("/.*", "", probe)
	for (i = 4; i <= NF; i++)
		if ($i !~ "^[A-Za-z0-9_][A-Za-z0-9_.+/=-]*$" || index($i "/", probe "/") != 1)
			return 0
	return 1
}

BEGIN { profile = "default" }

# The file may have come through mail.
{
	sub(/\r$/, "")
	sub(/^[> \t]+/, "")
}

!begun && tolower($0) ~ /^content-transfer-encoding: *(quoted-printable|base64)/ {
	give_up("this mail is encoded: save the results file from it")
}

!begun {
	begun = $0 ~ /^(\357\273\277)?osgauge-results 1 *$/
	next
}

$1 == "end" || $1 == "osgauge-results" { exit }

after_job && $1 ~ "/" { give_up("line " NR " is part of a job that a mailer wrapped") }

{ after_job = $1 == "job" }

/^env profile (quick|default|full)$/ { profile = $3 }

$1 == "job" && $2 != "control" {
	if (!valid_job())
		give_up("line " NR " is not a valid job")
	$1 = $1
	jobs = jobs $0 "\n"
}

END {
	if (problem == "" && jobs == "")
		problem = begun ? "it lists no jobs" : "not a version 1 results file"
	if (problem != "") {
		print problem
		exit 1
	}
	print jobs profile
}
