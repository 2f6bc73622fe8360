/* What it costs to receive UDP packets, or a TCP stream that goes to disk. */
#include <math.h>

#include "stats/stats.h"
#include "work/cold.h"
#include "work/network.h"
#include "work/paced.h"
#include "work/pattern.h"
#include "work/soaker.h"

enum { LEAST_TICKS = 3 }; /* fewer could be rounding */

static uint64_t mbit, ms, size, rate;
static struct channel sender;
static int fd;
static double megabytes;
static struct figure shares[4]; /* of all CPU time, by the kernel's account */

static struct usage receive(void)
{
	const struct usage before = usage_now();

	paced_receive(sender, mbit, ms, fd);
	xsync(fd);
	return usage_since(before);
}

static struct figure share(const char *stat, const char *label, uint64_t ticks,
                           double all)
{
	return (struct figure){
	    stat,   label, fmin(100 * (double)ticks / all, 100), PERCENT,
	    DETAIL, LOWER, .resolution = 100 * LEAST_TICKS / all};
}

/* Returns the kernel's figure for the cost, to be set against the soakers'. */
static struct figure by_accounting(void)
{
	struct figure account = {"accounted", "by ticks", .role = BESIDE};
	struct os_cpu_times before, after;

	if (os_cpu_times(&before))
		account.missing = "no account of CPU time here";

	const struct usage used = receive();

	probe_report((struct figure){"own", "receiver",
	                             (used.user_ns + used.system_ns) / megabytes,
	                             .role = DETAIL, .resolution = 1e3});
	if (account.missing)
		return account;
	MUST(os_cpu_times(&after));

	const uint64_t user = after.user - before.user,
	               system = after.system - before.system;
	const uint64_t interrupt = after.interrupt - before.interrupt;
	const uint64_t busy = user + system + interrupt, idle = after.idle - before.idle;

	shares[0] = share("user", "user ticks", user, (double)(busy + idle));
	shares[1] = share("sys", "sys ticks", system, (double)(busy + idle));
	shares[2] = share("intr", "intr ticks", interrupt, (double)(busy + idle));
	shares[3] = share("idle", "idle ticks", idle, (double)(busy + idle));
	shares[3].better = HIGHER;
	account.value = (double)busy * after.tick_ns / megabytes;
	account.resolution = LEAST_TICKS * after.tick_ns / megabytes;
	return account;
}

/* In CPUs: the soakers' loss with no stream. */
static double loss_at_rest(unsigned rest_ms)
{
	const double lost = soakers_lost_ns(), start = (double)now_ns();

	usleep(rest_ms * 1000);
	return (soakers_lost_ns() - lost) / ((double)now_ns() - start);
}

static double by_soakers(void)
{
	const double cpus = soakers_start(OS_MAX_CPUS, true);
	double rests[] = {loss_at_rest(60), loss_at_rest(60), loss_at_rest(60), 0};
	const double lost = soakers_lost_ns(), wall_ns = receive().wall_ns;
	const double loss = (soakers_lost_ns() - lost) / wall_ns;

	rests[3] = loss_at_rest(60);
	sort_numbers(rests, COUNT(rests));

	const double cost = loss - sorted_median(rests, COUNT(rests));
	const double doubt = rests[2] - rests[0] + 0.002;

	probe_report((struct figure){
	    .value = cost * wall_ns / megabytes,
	    .resolution = doubt * wall_ns / megabytes,
	    .note = probe_is_remote() ? NULL : "includes the local sender"});
	probe_report((struct figure){"slowdown", "soakers' loss", 100 * cost / cpus,
	                             PERCENT, DETAIL, LOWER,
	                             .resolution = 100 * doubt / cpus});
	return (cost - doubt) * wall_ns / megabytes;
}

static void measure_stream(void)
{
	megabytes = (double)paced_bytes(mbit, ms) / 1e6;
	need_real_disk();
	probe_need_disk(paced_bytes(mbit, ms));
	fd = pattern_file(0, 0);
	sender = network_connect(SOCK_STREAM);

	struct figure account = by_accounting();

	pattern_check_file(fd, 0, paced_bytes(mbit, ms));
	MUST(ftruncate(fd, 0));
	xsync(fd);
	if (by_soakers() > 1.5 * fmax(account.value, account.resolution))
		account.note = "misses part of the cost";
	probe_report(account);
	for (size_t i = 0; !account.missing && i < COUNT(shares); i++) {
		shares[i].note = account.note;
		probe_report(shares[i]);
	}
}

/*
 * A local sender gets the last CPU, and the receiver and one soaker the first.
 * A network card may interrupt any CPU, so with a remote sender each has a soaker.
 * Returns why there is no figure from the soaker, or NULL.
 */
static const char *place_both_sides(void)
{
	int count;
	const struct os_cpu *cpus = probe_cpus(&count);
	const bool pinned = !os_pin(&cpus[count - 1].id, 1);

	sender = network_connect(SOCK_STREAM);
	if (!pinned)
		return "this system cannot pin a process to a CPU";
	probe_move_to(cpus[0].id);
	soakers_start(probe_is_remote() ? count : 1, true);
	return probe_is_remote() || count > 1 ? NULL
	                                      : "needs a second CPU for the sender";
}

static const char *packets_note(const struct packets *packets)
{
	if ((double)packets->received < 0.9 * (double)(rate * ms) / 1e3)
		return "under 90% of the rate was reached";
	return probe_is_remote() ? "without interrupts and softirqs"
	                         : "without the softirq, which the sender runs";
}

static void measure_packets(void)
{
	enum { REST_MS = 25 };
	struct packets packets = {size, rate, .ms = ms};
	const char *no_soaker = place_both_sides();
	const double rest_before = loss_at_rest(REST_MS), lost_before = soakers_lost_ns();
	const struct usage before = usage_begin();

	packets_receive(sender, &packets);

	const struct usage used = usage_end(before);
	const double lost = soakers_lost_ns() - lost_before;
	const double rest_after = loss_at_rest(REST_MS);
	const double count = (double)packets.received;
	/* The last packet's turn may outlast the time ordered. */
	const double span_ns =
	    fmax((double)ms * 1e6, (double)packets.sent * 1e9 / (double)rate);
	const double own_ns = used.user_ns + used.system_ns;

	probe_span_units(count);
	probe_report((struct figure){.value = own_ns / count,
	                             .resolution = 1e3 / count,
	                             .note = packets_note(&packets)});
	const double rest = (rest_before + rest_after) / 2;
	struct figure soaker = {"soaker", "by soaker",
	                        (lost - rest * used.wall_ns) / count, .role = DETAIL,
	                        .resolution = (fabs(rest_before - rest_after) + 0.002) *
	                                      used.wall_ns / count};

	if (no_soaker)
		soaker.missing = no_soaker;
	else if (rest * used.wall_ns > own_ns)
		soaker.missing = "other work took more of the CPU than the packets did";
	probe_report(soaker);
	probe_report((struct figure){"reached", "reached", count * 1e9 / span_ns, RATE,
	                             .role = BESIDE});
	probe_report((struct figure){"lost", "lost", (double)packets.sent - count, NUMBER,
	                             BESIDE, LOWER, .resolution = 1});
	report_cpu_share(
	    (struct usage){span_ns, used.user_ns, .system_ns = used.system_ns});
	probe_report((struct figure){"send", "sender's call",
	                             packets.send_ns / (double)packets.sent,
	                             .role = DETAIL, .resolution = 1e3 / count});
}

static void prepare(void)
{
	static const struct service service = {"cpu_recv", 27306, paced_serve, NULL};

	network_prepare(&service);
	if (probe_typed("size") || probe_typed("rate"))
		probe_choose("packets");
	else if (probe_typed("mbit") || probe_typed("ms"))
		probe_choose("stream");
}

static const struct probe_param params[] = {
    {"mbit", "the rate in Mbit/s", PARAM_COUNT, &mbit, "10", .min = 1, .max = MAX_MBIT,
     .phrase = "%s Mbit/s", .cases = "stream"},
    {"size", "bytes of data in a packet", PARAM_SIZE, &size, "1k", .min = 1,
     .max = MAX_DATAGRAM, .bare_unit = 1, .cases = "packets"},
    {"rate", "packets a second", PARAM_COUNT, &rate, "10000", .min = 1,
     .max = MAX_PACKET_RATE, .phrase = "%s/s", .cases = "packets"},
    {"ms", "for how many milliseconds", PARAM_COUNT, &ms, "600", .min = 200,
     .max = MAX_PACED_MS, .phrase = "%s ms"},
    NETWORK_PARAMS,
};

static const struct probe_case cases[] = {
    {"packets", "UDP receive",
     "The receiving process's CPU time for each evenly spaced packet: waking, recv, the "
     "copy, and going to sleep. CPU is the same as a share of one CPU. Over loopback or "
     "veth the kernel's IP and UDP input runs in the sender's call, and is left out. As "
     "a check, a soaker spins on the receiver's CPU at the lowest priority and adds up "
     "the time that it loses, interrupts included. With a remote sender every CPU has "
     "one, and they see a network card's softirqs too; a sender in another namespace "
     "needs a CPU that this probe may not use. Lost packets were sent and never came.",
     .measure = measure_packets, .headline = "size=1k/rate=10000/ms=200",
     .full = "size=64,1k,8k/rate=1000,50000", .full_ms = 700, .cost_ms = 300},
    {"stream", "CPU per MB in",
     "The time that the stream, up to its last fsync, takes from processes that spin on "
     "every CPU at the lowest priority. The same stream is first received with the "
     "machine otherwise idle, for the kernel's own account: that is sampled by ticks, "
     "and can miss paced work.",
     .measure = measure_stream, .headline = "mbit=10", .detail = "mbit=1000",
     .full = "mbit=10,1000/ms=10000", .flags = FILES | DISK | OPTIONAL, .full_ms = 12000,
     .cost_ms = 1500},
};

PROBE("cpu_recv", "The CPU time that it costs to receive traffic at a fixed rate.",
      WORKLOADS, LATENCY, UNPINNED | NEVER_IDLE, CASES(cases), PARAMS(params),
      .operand = HOST_OPERAND, .prepare = prepare)
