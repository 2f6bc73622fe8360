/*
 * Results are made to be posted. So all text that was typed or captured passes through
 * here on its way to them, and keeps only what is known to be harmless. The rest becomes
 * "...".
 */
#ifndef BASE_PUBLIC_H
#define BASE_PUBLIC_H

#define HIDDEN "..."

/* In a message, this comes before what somebody else's program has printed. */
#define QUOTING "; stderr: "

enum text_kind {
	/* Shell text keeps programs' base names, options' names and plain values. */
	TEXT_COMMAND,
	/* A kernel's or a compiler's options keep their names and plain values. */
	TEXT_OPTIONS,
	/* Paths, parted by colons, keep their last parts. */
	TEXT_PATHS,
	/*
	 * A message of ours keeps its words, but no path, address or host. After
	 * QUOTING, it keeps only numbers, programs and the usual words of errors.
	 */
	TEXT_MESSAGE,
};

/* One line, which lasts until the program ends. */
const char *public_text(const char *text, enum text_kind kind);

/*
 * The same, but a path that shows its last part also shows its directories. It is for
 * finding the one word that tells old/bin from new/bin, and must not be stored whole.
 */
const char *public_text_with_directories(const char *text, enum text_kind kind);

/* Hides this name wherever it stands, as the user's and the host's always are. */
void hide_name(const char *name);

#endif
