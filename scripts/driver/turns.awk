# Gives every step of a schedule to both sides, back to back. In each two turns
# at a job, a coin says who goes first, and then the other does. Variable: seed.

BEGIN { srand(seed) }

{
	job = substr($0, index($0, ","))
	a_first[job] = turns[job]++ % 2 ? !a_first[job] : rand() < 0.5
	if (a_first[job])
		print "A", $0, "B", $0
	else
		print "B", $0, "A", $0
}
