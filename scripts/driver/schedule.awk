# Turns job lines into the order of a run: ROUND,CLASS,MILLISECONDS,NAME,...
# Variables: rounds (for headlines), few (for the other classes), seed.

function deal(job, round) {
	hand[round, ++size[round]] = job
}

# Evenly spaced from a random start, so that no stretch of the run gets them all.
function spread(job, times,    start, k) {
	start = int(rand() * rounds) % rounds
	for (k = 0; k < times; k++)
		deal(job, int((k * rounds + start) / times) + 1)
}

function print_controls(round,    i) {
	for (i = 1; i <= controls; i++)
		print round "," control[i]
}

function print_shuffled(round,    left, pick) {
	print_controls(round)
	for (left = size[round]; left > 0; left--) {
		pick = int(rand() * left) % left + 1
		print round "," hand[round, pick]
		hand[round, pick] = hand[round, left]
		if (left > 1 && (size[round] - left + 1) % CONTROL_EVERY == 0)
			print_controls(round)
	}
}

BEGIN {
	CONTROL_EVERY = 12
	srand(seed)
}

$1 == "job" {
	job = $2
	for (i = 3; i <= NF; i++)
		job = job "," $i
	if ($2 == "control") {
		control[++controls] = job
	} else if ($2 == "disk") {
		disk[++disks] = job
	} else {
		spread(job, $2 == "headline" ? rounds : few)
		last = rounds
	}
}

END {
	if (!disks)
		last = rounds
	# Disk jobs get rounds of their own, so that their writeback disturbs nothing.
	for (k = 1; disks && k <= few; k++) {
		last++
		for (i = 1; i <= disks; i++)
			deal(disk[i], last)
	}
	for (round = 1; round <= last; round++)
		print_shuffled(round)
}
