# Prints the KEY=value words of $MAKEFLAGS, unquoted, one a line; fails if one
# holds a newline. Both makes protect a character with a backslash, except
# that GNU make writes $ as $$. bmake has already expanded the values there,
# but leaves them in the environment as they were typed.

function end_word(    key) {
	if (word ~ /^[^-.=][^=]*=/) {
		key = substr(word, 1, index(word, "=") - 1)
		if (index(flags, ".MAKE.LEVEL.ENV=") && key in ENVIRON)
			word = key "=" ENVIRON[key]
		if (index(word, "\n"))
			exit 1
		print word
	}
	word = ""
}

BEGIN {
	flags = ENVIRON["MAKEFLAGS"]
	size = length(flags)
	for (i = 1; i <= size; i++) {
		character = substr(flags, i, 1)
		if (character == " ")
			end_word()
		else if (character == "\\" || substr(flags, i, 2) == "$$")
			word = word substr(flags, ++i, 1)
		else
			word = word character
	}
	end_word()
}
