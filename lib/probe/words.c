/* The words of a command line that are not options: cases, values and the operand. */
#include <arpa/inet.h>
#include <ctype.h>
#include <sys/socket.h>
#include <sys/stat.h>

#include "probe/place.h"

static void choose_case(const struct probe_case *which)
{
	request.chosen |= UINT64_C(1) << (which - request.probe->cases);
}

/* Keeps a typed list. Positional values add up: lat_ctx 2 4 8. */
void set_param(size_t index, const char *text, bool adding)
{
	static char lists[MAX_PARAMS][2048];
	const struct probe_param *param = &request.params[index];
	uint64_t values[MAX_VALUES], bytes = 0;

	if (param->type == PARAM_TEXT) {
		request.typed[index] = *param->text = text;
		return;
	}
	if (param->bare_unit && parse_size(text, param->bare_unit, &bytes)) {
		static struct short_text exact;

		exact = size_text(bytes);
		text = exact.s;
	}
	if (!adding)
		lists[index][0] = '\0';
	if (!append(lists[index], sizeof lists[index], "%s%s", *lists[index] ? "," : "",
	            text))
		bad_usage("too many values for %s", param->key);
	request.typed[index] = lists[index];
	read_values(param, lists[index], values);
	*param->value = values[0];
	if (!strcmp(param->key, "case")) {
		choose_case(find_case(value_text(param, values[0]).s));
		request.typed[index] = NULL;
	}
}

void probe_choose(const char *case_name)
{
	if (!request.chosen && !request.name_count)
		choose_case(find_case(case_name));
}

void probe_set(const char *key, const char *values)
{
	set_param((size_t)find_param(key, strlen(key)), values, false);
}

/* Numbers fill the positional parameters in turn, and the last takes the rest. */
static bool take_positional(const char *word)
{
	const bool number = isdigit((unsigned char)*word);
	int taker = -1;

	for (size_t i = 0; i < request.param_count; i++) {
		const struct probe_param *param = &request.params[i];

		if (!param->positional ||
		    (param->words ? find_word(param->words, word) < 0 : !number))
			continue;
		taker = (int)i;
		if (!request.typed[i])
			break;
	}
	/* A file may have a name like 64m.dat. */
	if (taker < 0 || (number && request.typed[taker] && request.probe->operand &&
	                  !access(word, F_OK)))
		return false;
	set_param((size_t)taker, word, true);
	return true;
}

static _Noreturn void refuse_word(const char *word, const char *other_trouble)
{
	char cases[300] = "";

	for (size_t i = 0; i < request.probe->case_count; i++)
		append(cases, sizeof cases, "%s%s", i ? ", " : "",
		       request.probe->cases[i].name);
	bad_usage("'%s' is not a case (%s)%s", word, cases, other_trouble);
}

static void take_operand(const char *word)
{
	const enum probe_operand kind = request.probe->operand;
	char trouble[100] = "";
	struct stat status;

	if (kind == NO_OPERAND || request.operand || !*word)
		refuse_word(word, "");
	request.operand = word;
	if (kind == HOST_OPERAND)
		return;
	if (stat(word, &status)) {
		append(trouble, sizeof trouble, " or a %s: %s",
		       kind == DIR_OPERAND ? "directory" : "file", strerror(errno));
		refuse_word(word, trouble);
	}
	if (kind == DIR_OPERAND && !S_ISDIR(status.st_mode))
		bad_usage("%s is not a directory", word);
	if (kind == DIR_OPERAND)
		request.scratch = word;
}

bool is_metric_name(const char *word)
{
	return starts_with(word, request.probe->name) &&
	       word[strlen(request.probe->name)] == '/';
}

void take_word(const char *word)
{
	const size_t key_length = strcspn(word, "=");
	const int param = word[key_length] ? find_param(word, key_length) : -1;

	if (find_case(word))
		choose_case(find_case(word));
	else if (is_metric_name(word))
		request.names[request.name_count++] = word;
	else if (param >= 0)
		set_param((size_t)param, word + key_length + 1, false);
	else if (!take_positional(word))
		take_operand(word);
}

static bool is_loopback(const char *host)
{
	struct in_addr address;

	if (inet_pton(AF_INET, host, &address) == 1)
		return ntohl(address.s_addr) >> 24 == 127;
	return find_word("localhost|::1", host) >= 0;
}

/* A HOST, or a list of one or two CPUs, says where the second party is. */
void settle_second_party(void)
{
	const struct probe_param *cpus = &request.params[own_index(OWN_CPUS)];
	const char **placed = &request.typed[own_index(OWN_CPUS)];

	if (request.probe->operand == HOST_OPERAND && request.operand) {
		if (!is_loopback(request.operand))
			request.typed[own_index(OWN_PEER)] = "remote";
		if (*placed && strcmp(*placed, "any") != 0)
			bad_usage("with a HOST the server is not ours to place: leave "
			          "out cpus=");
		*placed = "any";
	} else if (!*placed && request.cpus_listed && request.cpu_count <= 2 &&
	           request.probe->flags & PAIR) {
		const enum relation relation = relation_between(
		    &request.cpus[0], &request.cpus[request.cpu_count - 1]);

		static struct short_text word;

		word = value_text(cpus, relation);
		*placed = word.s;
	}
}
