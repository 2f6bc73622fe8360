/* What may be posted of typed and captured text. */
#include "base/public.h"

#include <stdlib.h>

#include "base/words.h"
#include "run/side.h"
#include "tests/check.h"

static void gives(enum text_kind kind, const char *text, const char *wanted)
{
	const char *got = public_text(text, kind);

	if (strcmp(got, wanted) != 0)
		printf("# '%s' gave '%s'\n", text, got);
	CHECK_TEXT(got, wanted);
}

static void keeps(enum text_kind kind, const char *text)
{
	gives(kind, text, text);
}

static void harmless_text_stays_readable(void)
{
	keeps(TEXT_COMMAND, "env LD_PRELOAD=./new.so MALLOC_ARENA_MAX=1 nice -n 5");
	keeps(TEXT_COMMAND,
	      "sleep 0.01 && dd if=/dev/zero bs=64k count=1000 >/dev/null 2>&1");
	keeps(TEXT_COMMAND, "./build -j8 --quiet --jobs=4 clean | sort -rn; exit 1");
	keeps(TEXT_COMMAND, "GLIBC_TUNABLES=glibc.malloc.tcache_count=0 env \"$@\"");
	keeps(TEXT_OPTIONS,
	      "clearcpuid=smap,514 pti=on nosmt isolcpus=1-3,8 mem=4G "
	      "init_on_alloc=0 transparent_hugepage=madvise rcutree.kthread_prio=2");
	keeps(TEXT_OPTIONS, "-O2 -g -march=native -fno-plt -DNDEBUG -Wl,-z,now -static");
	keeps(TEXT_MESSAGE,
	      "needs CONFIG_IO_URING (kernel.io_uring_disabled is 2), or /proc");
	keeps(TEXT_MESSAGE,
	      "lat_ctx/switch/size=1.5m: no progress in 10 s; set LDFLAGS=-static");
	keeps(TEXT_MESSAGE, "WARNING: CPU: 0 PID: 7 at mm/slub.c:42 kfree+0x1c/0x90");
	keeps(TEXT_MESSAGE,
	      "cc (Ubuntu 11.4.0-1ubuntu1~22.04) 11.4.0, built at 12:00:59");
}

static void the_rest_is_hidden(void)
{
	gives(TEXT_COMMAND, "API_TOKEN=abc true", "API_TOKEN=... true");
	gives(TEXT_COMMAND, "env PIN=1234 X='a b' /opt/x/tool -pabc <notes",
	      "env PIN=... X=... ... -p... <...");
	gives(TEXT_COMMAND, "/opt/x/tool; env LD_PRELOAD=/srv/a.so:/srv/b.so",
	      "tool; env LD_PRELOAD=a.so:b.so");
	gives(TEXT_OPTIONS, "hostname=h.example rd.luks.key=/abc quiet -- word",
	      "hostname=... rd.luks.key=... quiet -- ...");
	gives(TEXT_PATHS, "/home/bob:/x/vmlinuz-6.1:old/bin/", "...:vmlinuz-6.1:bin");
	gives(TEXT_MESSAGE,
	      "sh ended with status 1" QUOTING
	      "cat: /home/bob/x: No such file or directory",
	      "sh ended with status 1: cat: ...: No such file or directory");
	gives(TEXT_MESSAGE, "cannot reach 192.0.2.1 from bob@box or fe80::1",
	      "cannot reach ... from ... or ...");
	gives(TEXT_PATHS, "/srv/alice-tmp:/srv/malice", "...:malice");
	gives(TEXT_MESSAGE, "cannot open alice/notes", "cannot open ...");
	hide_name("far");
	gives(TEXT_MESSAGE, "no server on far, nor farther",
	      "no server on ..., nor farther");
}

/* In each, @ stands for a secret. */
static const struct {
	enum text_kind kind;
	const char *forms[40];
} places[] = {
    {TEXT_COMMAND,
     {"@",
      "'@'",
      "X=@",
      "X='@'",
      "X=\"@ @\"",
      "X=@\\ @",
      "X=1,@",
      "data=@",
      "OMP_TOKEN=@",
      "--x=@",
      "--x @",
      "-p@",
      "-p @",
      "-p=@",
      "cat /@/@",
      "cat ./@",
      "cat ~@/x",
      "<@",
      "2>@",
      "$(cat @)",
      "`echo @`",
      "cat x://u:@/?a=1&@",
      "-H 'Bearer: @'",
      "; @",
      "| @",
      "# @",
      "/@/bin/sh",
      "LD_PRELOAD=/@/a.so",
      "sh -c 'X=@ true'",
      "cat @=",
      "cat @=="}},
    {TEXT_OPTIONS,
     {"ip=@", "ip=10.0.0.1::@:eth0", "hostname=@", "a.b.key=/@", "x=\"@ @\"", "\"x=@ @\"",
      "root=UUID=@", "-DX=@", "-I/@", "-I@", "--sysroot=/@", "-Wl,-rpath,/@", "/@/x",
      "@.example.org"}},
    {TEXT_PATHS, {"/@/bin", "@/x/", "/home/@", "/Users/@/", "/x:/@/y"}},
    {TEXT_MESSAGE,
     {"open /@:", "(/x/@)", "'~/@'", "./@", "/x/@ @/y", "at @.example.org", "token=@",
      "dir=/@", "x://@/", "home/@/x", "@:22", "/proc/1/root/@"}},
};

static const char *with_secret(const char *form, const char *secret)
{
	const char *at = strchr(form, '@');

	return at ? kept("%.*s%s%s", (int)(at - form), form, secret,
	                 with_secret(at + 1, secret))
	          : form;
}

static const char *random_secret(uint64_t *seed)
{
	static const char *const alphabets[] = {"bcdfghjklmnpqrstvwxz",
	                                        "0123456789abcdef", "0123456789",
	                                        LETTERS_AND_DIGITS, "GHJKghjk789_"};
	const char *alphabet = alphabets[random_below(seed, COUNT(alphabets))];
	const size_t length = 9 + random_below(seed, 30);
	char *secret = lasting(length + 1, 1);

	for (size_t i = 0; i < length; i++)
		secret[i] = alphabet[random_below(seed, strlen(alphabet))];
	return secret;
}

static void hides(enum text_kind kind, const char *text, const char *secret)
{
	const char *shown = public_text(text, kind);

	if (strstr(shown, secret) && checks_failed < 10)
		printf("# '%s' gave '%s'\n", text, shown);
	CHECK(!strstr(shown, secret));
}

static void planted_secrets_never_come_through(void)
{
	for (uint64_t trial = 0; trial < 3000; trial++) {
		uint64_t seed = trial;
		const char *secret = random_secret(&seed), *text = "";
		const size_t place = trial % COUNT(places);
		const enum text_kind kind = places[place].kind;
		size_t forms = 0;

		while (places[place].forms[forms])
			forms++;
		for (uint64_t left = 1 + random_below(&seed, 3); left; left--)
			text = kept("%s%s%s", text, kind == TEXT_PATHS ? ":" : " ",
			            places[place].forms[random_below(&seed, forms)]);
		text = with_secret(text, secret);
		hides(kind, kind == TEXT_COMMAND ? kept("env%s", text) : text, secret);
		/* Whatever its form, if a program prints it. */
		hides(TEXT_MESSAGE, kept("failed" QUOTING "%s %s", text, secret), secret);
	}
}

static void any_bytes_give_one_short_line(void)
{
	for (uint64_t seed = 0; seed < 200; seed++) {
		static const char bytes[] = "ab1 =/:.-'\"\\;\n\r\t\xc3(";
		const size_t length = seed % 50 ? seed % 50 : 9000;
		char *text = lasting(length + 1, 1);
		uint64_t state = seed;

		for (size_t i = 0; i < length; i++)
			text[i] = bytes[random_below(&state, sizeof bytes - 1)];
		for (enum text_kind kind = TEXT_COMMAND; kind <= TEXT_MESSAGE; kind++) {
			const char *shown = public_text(text, kind);

			CHECK(!strpbrk(shown, "\n\r\t\xc3") && strlen(shown) < 4000);
		}
	}
}

static void a_guests_label_has_its_boot_options(void)
{
	struct side side = {.executor = &(struct executor){.release = "6.1"}};

	side.settings.text[KEY_BOOT] = "pti=on ip=192.0.2.1";
	label_sides(&side, 1);
	CHECK_TEXT(side.settings.text[KEY_LABEL], "6.1 pti=on ip=...");
}

int main(void)
{
	setenv("LOGNAME", "alice", 1);
	RUN(harmless_text_stays_readable);
	RUN(the_rest_is_hidden);
	RUN(planted_secrets_never_come_through);
	RUN(a_guests_label_has_its_boot_options);
	RUN(any_bytes_give_one_short_line);
	return TESTS_STATUS;
}
