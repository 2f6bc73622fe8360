# Turns a .Dd line and the catalogue, bench/README, into osgauge-probes(7).

function print_text(text) {
	gsub(/\\/, "\\e", text)
	gsub(/FreeBSD/, "Free\\%BSD", text) # or mandoc asks for a macro
	# In mdoc, each sentence starts a line.
	while (match(text, /[A-Za-z0-9)][.?!] +[A-Z]/)) {
		print "\\&" substr(text, 1, RSTART + 1)
		text = substr(text, RSTART + RLENGTH - 1)
	}
	print "\\&" text
}

function end_list() {
	if (in_list)
		print ".El"
	in_list = 0
}

NR == 1 {
	print $0 "\n.Dt OSGAUGE-PROBES 7\n.Os\n.Sh NAME\n.Nm osgauge-probes"
	print ".Nd what each case times, and what it leaves out\n.Sh DESCRIPTION"
	print "For a probe's options, run\n.Ic osgauge probe Ar name Fl -help ."
	next
}

{ line[NR] = $0 }

END {
	for (i = 2; i <= NR; i++) {
		$0 = line[i]
		if (line[i + 1] ~ /^-+$/) {
			end_list()
			print ".Ss " $0
			in_probe = ++i
		} else if (in_probe && NF) {
			if (/^  [^ ]/) {
				if (!in_list++)
					print ".Bl -tag -width Ds"
				print ".It Cm \\&" $1
				$1 = ""
			}
			sub(/^ +/, "")
			if (NF)
				print_text($0)
		}
	}
	end_list()
	print ".Sh SEE ALSO\n.Sy osgauge Ns (1) ,\n.Sy osgauge-results Ns (5)"
}
