/* What mail and editors do to text is undone where it is declared, and else named. */
#include "tests/reading.h"

#define HEAD "label\tmetric\tunit\tbetter\tvalue\n"
#define START "osgauge-results 1\nenv label a\n"
#define METRIC "metric m/size=64k ns lower headline - 1 S | M\n"
#define END "end complete 1\n"
#define CLEAN START METRIC "value 1 m/size=64k 5 -\n" END
#define ENCODED                                                                          \
	START "metric m/size=3D64k ns lower headline - 1 S=\n | M\nvalue 1 "             \
	      "m/size=3D64k 5 -\n" END
#define QUOTED_PRINTABLE "Content-Transfer-Encoding: quoted-printable\n\n"
#define MULTIPART "Subject: slow\nContent-Type: multipart/mixed;\n boundary=\"=_7\"\n\n"
#define PART(type) "--=_7\nContent-Type: " type "\n"

static void only_a_declared_body_is_decoded(void)
{
	CHECK_TEXT(contents_of(QUOTED_PRINTABLE ENCODED), "m/size=64k=5");
	CHECK_TEXT(
	    contents_of(
	        QUOTED_PRINTABLE
	        "label=09metric=09unit=09better=09value=0D=0Aa=09m=09ns=09lower=095\n"),
	    "m=5");
	CHECK(refused(ENCODED, "this is mail in quoted-printable"));
	CHECK(refused("label=09metric=09unit=09better=09value\n", "quoted-printable"));
	CHECK(refused(QUOTED_PRINTABLE CLEAN, "is not quoted-printable"));
	CHECK_TEXT(contents_of(HEAD "mode=3D\tm\tns\tlower\t5\n"), "m=5");
	CHECK_TEXT(contents_of(HEAD "build=0912\tm/id=0A1B\tns\tlower\t5\n"),
	           "m/id=0A1B=5");
}

static void each_part_of_a_mail_has_its_own_encoding(void)
{
	CHECK_TEXT(contents_of(MULTIPART PART("text/plain") QUOTED_PRINTABLE
	                       "1 =3D 1\n" PART("text/plain") "\n" CLEAN "--=_7--\n"),
	           "m/size=64k=5");
	CHECK_TEXT(contents_of(
	               MULTIPART PART("text/plain") "\n" HEAD "a\tm\tns\tlower\t5\n" PART(
	                   "text/html") "\n<pre>\n" HEAD
	                                "a\tm\tns\tlower\t6</pre>\n--=_7--\n"),
	           "m=5");
	CHECK(!results.warning_count);
	/* The table again, with "a,m,ns,lower,7" and CRLF; then two bytes of an image. */
	CHECK_TEXT(
	    contents_of(MULTIPART PART(
	        "text/csv") "Content-Transfer-Encoding: BASE64\n\n"
	                    "bGFiZWwsbWV0cmljLHVuaXQsYmV0dGVyLHZh\nbHVlDQphLG0sbnMsbG93ZX"
	                    "IsNw0K\n" PART("image/png") "Content-Transfer-Encoding: "
	                                                 "base64\n\nAAE=\n--=_7--\n"),
	    "m=7");
	CHECK(warned("no text (image/png)"));
	CHECK(refused(
	    MULTIPART PART(
	        "application/gzip") "Content-Transfer-Encoding: base64\n\nH4sIAAE=\n",
	    "unpack it"));
	CHECK(load("Content-Type: text/plain; charset=ISO-8859-1\n\n" HEAD
	           "caf\xe9\tm\t\xb5s\tlower\t1\xa0"
	           "000\n") &&
	      results.values->number == 1e6);
	CHECK_TEXT(results.configs->name, "caf\u00e9");
	CHECK_TEXT(
	    contents_of("Content-Type: text/plain; format=flowed\n\n> osgauge-results "
	                "1\n> " METRIC "> value 1 m/size=64k \n> 5 -\n> " END),
	    "m/size=64k=5");
}

static void html_is_called_so(void)
{
	CHECK(refused("<!DOCTYPE html>\n<html><body><pre>\n" CLEAN "</pre>\n",
	              "this is HTML"));
	CHECK(refused("<PRE>&gt; osgauge-results 1\n", "this is HTML"));
	CHECK(
	    refused(MULTIPART PART("text/html") "\n" CLEAN "--=_7--\n", "this is HTML"));
}

static void bytes_become_text_or_say_why_not(void)
{
	const char *plain = HEAD "a\tm\tns\tlower\t5\n";
	const size_t size = 2 * strlen(plain);
	char little[200] = "\xff\xfe", big[200] = "\xfe\xff";

	for (size_t i = 0; plain[i]; i++)
		little[2 + 2 * i] = big[3 + 2 * i] = plain[i];
	CHECK(load_bytes(little, 2 + size) && results.values->number == 5);
	CHECK(load_bytes(big, 2 + size) && results.values->number == 5);
	CHECK(!load_bytes(little + 2, size) && strstr(error.text, "UTF-16 without"));
	CHECK(!load_bytes("\x1f\x8b\x08\0\1", 5) && strstr(error.text, "gzip"));
	/* Latin-1's no-break space and UTF-8's are blanks, but not the end of an a with
	 * grave. */
	CHECK_TEXT(contents_of(HEAD "x y\t\u00e0\tns\tlower\t1\xa0"
	                            "000\nx\u00a0y\t\u00e0\tns\tlower\t2\n"),
	           "\u00e0=1000,2");
	CHECK(results.config_count == 1);
}

static void wrapped_lines_are_named(void)
{
	CHECK(refused(START METRIC "value 1 m/size=64k 5 - \ncalm=5,9,3000,1,0\n" END,
	              "f:5: a mailer has wrapped"));
	CHECK(
	    refused("> osgauge-results 1\n> " METRIC
	            "> value 1 m/size=64k 5.000000000000 7.000000000000000 paged\nbusy\n",
	            "f:4: a mailer has wrapped"));
	CHECK(refused("osgauge-results 1 env label a\n", "f:1: a mailer has reflowed"));
	CHECK(refused(START METRIC "value 1 m/size=64k 5 - value 2 m/size=64k 6 -\n",
	              "f:4: a mailer has reflowed"));
	CHECK(refused(START METRIC "value 1 m/size=64k\n5 -\n",
	              "save the message as plain text"));
	CHECK(refused("[lmbench3.0 results for Linux elm 4.1] [MB: 512]\n",
	              "f:1: a mailer"));
	CHECK(load(START "metric m ns lower headline - 1 Section | a label that goes "
	                 "on\nand on\nvalue 1 m 5 -\n" END) &&
	      warned("f:4: a mailer seems"));
}

int main(void)
{
	RUN(only_a_declared_body_is_decoded);
	RUN(each_part_of_a_mail_has_its_own_encoding);
	RUN(html_is_called_so);
	RUN(bytes_become_text_or_say_why_not);
	RUN(wrapped_lines_are_named);
	results_free(&results);
	return TESTS_STATUS;
}
