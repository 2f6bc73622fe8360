/* How much longer than asked a sleep takes. */
#include <signal.h>
#include <sys/select.h>
#include <time.h>

#include "probe.h"

static uint64_t us;
static struct timeval coarse;
static struct timespec fine;
static sigset_t alarm_only;

static void set_up(void)
{
	coarse = (struct timeval){(time_t)(us / 1000000), (suseconds_t)(us % 1000000)};
	fine =
	    (struct timespec){.tv_sec = coarse.tv_sec, .tv_nsec = coarse.tv_usec * 1000};
	sigemptyset(&alarm_only);
	sigaddset(&alarm_only, SIGALRM);
	signal(SIGALRM, SIG_DFL); /* one that is ignored may never be pending */
	MUST(sigprocmask(SIG_BLOCK, &alarm_only, NULL));
}

REPEAT(by_usleep, MUST(usleep((useconds_t)us)))
REPEAT(by_nanosleep, MUST(nanosleep(&fine, NULL)))
REPEAT(by_select, MUST(select(0, NULL, NULL, NULL,
                              &(struct timeval){coarse.tv_sec, coarse.tv_usec})))
REPEAT(by_pselect, MUST(pselect(0, NULL, NULL, NULL, &fine, NULL)))

static void by_itimer(uint64_t n)
{
	for (int number = 0; n; n--) {
		MUST(setitimer(ITIMER_REAL, &(struct itimerval){.it_value = coarse},
		               NULL));
		MUST_ZERO(sigwait(&alarm_only, &number));
	}
}

static void keep_overshoot(struct tally *tally)
{
	const double whole = tally->ns;

	probe_report((struct figure){"total", "in all", whole / (double)tally->ops,
	                             .role = DETAIL, .spread = tally->spread});
	tally->ns -= (double)(tally->ops * us) * 1000;
	tally->spread *= whole / tally->ns;
}

static const struct probe_param params[] = {
    {"us", "microseconds to sleep", PARAM_COUNT, &us, "100", .positional = true, .min = 1,
     .max = 5000000, .phrase = "%s us"},
    CASE_PARAM('u', "which call", "usleep|nanosleep|select|pselect|itimer"),
};

#define SLEEP(name, about)                                                               \
#name, #name " overshoot", about, set_up, by_##name, keep_overshoot

static const struct probe_case cases[] = {
    {SLEEP(usleep, "The time beyond that asked for. Timer slack counts."),
     .detail = "us=100"},
    {SLEEP(nanosleep, "The same."), .headline = "us=100", .full = "us=1,10,1000,10000"},
    {SLEEP(select, "The same, with no descriptors."), .detail = "us=100"},
    {SLEEP(pselect, "The same."), .detail = "us=100"},
    {SLEEP(itimer, "setitimer, and a wait for its signal."), .detail = "us=100"},
};

PROBE("lat_usleep", "The overshoot of short sleeps.", "33 Context switches and wake-ups",
      LATENCY, DIFFERENCE | SLEEPS, CASES(cases), PARAMS(params))
