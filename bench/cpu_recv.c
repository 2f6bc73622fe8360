/* What it costs to receive UDP packets, or a TCP stream that goes to disk. */
#include "work/files.h"
#include "work/paced.h"

enum { LEAST_TICKS = 3 }; /* fewer could be rounding */

static uint64_t mbit, ms;
static struct packets packets;
static struct channel sender;
static struct usage used;
static struct data_file file;

static void receive_stream(void)
{
	usage_start(ASIDE);
	paced_receive(sender, mbit, ms, file.fd);
	xsync(file.fd);
	used = usage_stop();
}

/* The kernel's own account of the stream, to be set against the soakers'. */
static void report_ticks(struct os_cpu_times before, struct os_cpu_times after,
                         struct loss loss, double megabytes)
{
	static const char *const names[][2] = {{"user", "user ticks"},
	                                       {"sys", "sys ticks"},
	                                       {"intr", "intr ticks"},
	                                       {"idle", "idle ticks"}};
	const double ticks[] = {(double)(after.user - before.user),
	                        (double)(after.system - before.system),
	                        (double)(after.interrupt - before.interrupt),
	                        (double)(after.idle - before.idle)};
	const double busy = ticks[0] + ticks[1] + ticks[2], all = busy + ticks[3];
	const bool misses =
	    loss.ns - loss.doubt_ns > 1.5 * fmax(busy, LEAST_TICKS) * after.tick_ns;
	const char *note = misses ? "misses part of the cost" : NULL;

	probe_report((struct figure){
	    "accounted", "by ticks", busy * after.tick_ns / megabytes, .role = BESIDE,
	    .resolution = LEAST_TICKS * after.tick_ns / megabytes, .note = note,
	    .missing = after.tick_ns > 0 ? NULL : "no account of CPU time here"});
	for (size_t i = 0; after.tick_ns > 0 && i < COUNT(names); i++)
		probe_report(
		    (struct figure){names[i][0], names[i][1], 100 * ticks[i] / all,
		                    PERCENT, DETAIL, i < 3 ? LOWER : HIGHER,
		                    .resolution = 100 * LEAST_TICKS / all, .note = note});
}

static void measure_stream(void)
{
	const double megabytes = (double)paced_bytes(mbit, ms) / 1e6;
	struct os_cpu_times before = {0}, after = {0};

	file = *make_data_files(1, paced_bytes(mbit, ms), EMPTY);
	sender = network_connect(SOCK_STREAM);

	const bool has_ticks = !os_cpu_times(&before);

	receive_stream();
	if (has_ticks)
		MUST(os_cpu_times(&after));
	probe_report((struct figure){"own", "receiver",
	                             (used.user_ns + used.system_ns) / megabytes,
	                             .role = DETAIL, .resolution = 1e3});
	check_data_files();
	reset_file(file, EMPTY);
	soakers_start(OS_MAX_CPUS, true);

	const struct loss loss = soakers_loss(receive_stream, 60);

	probe_report((struct figure){
	    .value = loss.ns / megabytes,
	    .resolution = loss.doubt_ns / megabytes,
	    .note = probe_is_remote() ? NULL : "includes the local sender"});
	probe_report((struct figure){"slowdown", "soakers' loss",
	                             100 * loss.ns / loss.all_ns, PERCENT, DETAIL, LOWER,
	                             .resolution = 100 * loss.doubt_ns / loss.all_ns});
	report_ticks(before, after, loss, megabytes);
}

/*
 * A local sender gets the last CPU, and the receiver and one soaker the first.
 * A network card may interrupt any CPU, so with a remote sender each has a soaker.
 * Returns why there is no figure from the soaker, or NULL.
 */
static const char *place_both_sides(void)
{
	const bool pinned = !os_pin(&cpus->at[cpus->count - 1].id, 1);

	sender = network_connect(SOCK_STREAM);
	if (!pinned)
		return "this system cannot pin a process to a CPU";
	probe_move_to(cpus->at->id);
	soakers_start(probe_is_remote() ? cpus->count : 1, true);
	return probe_is_remote() || cpus->count > 1 ? NULL
	                                            : "needs a second CPU for the sender";
}

static void receive_packets(void)
{
	usage_start(TIMED_WORK);
	packets.ms = ms;
	packets_receive(sender, &packets);
	used = usage_stop();
}

static void measure_packets(void)
{
	const char *no_soaker = place_both_sides();
	const struct loss loss = soakers_loss(receive_packets, 12);
	const double count = (double)packets.received, rate = (double)packets.rate;
	const double own_ns = used.user_ns + used.system_ns;
	/* The last packet's turn may outlast the time ordered. */
	const double span_ns = fmax((double)ms * 1e6, (double)packets.sent * 1e9 / rate);
	const char *note = probe_is_remote()
	                       ? "without interrupts and softirqs"
	                       : "without the softirq, which the sender runs";

	if (count < 0.9 * rate * (double)ms / 1e3)
		note = "under 90% of the rate was reached";
	if (!no_soaker && loss.usual_ns > own_ns)
		no_soaker = "other work took more of the CPU than the packets did";
	probe_span_units(count);
	probe_report((struct figure){
	    .value = own_ns / count, .resolution = 1e3 / count, .note = note});
	probe_report((struct figure){"soaker", "by soaker", loss.ns / count,
	                             .role = DETAIL, .resolution = loss.doubt_ns / count,
	                             .missing = no_soaker});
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
	static const struct service service = {"cpu_recv", 27306, .serve = paced_serve};

	network_prepare(&service);
	if (probe_typed("size") || probe_typed("rate"))
		probe_choose("packets");
	else if (probe_typed("mbit") || probe_typed("ms"))
		probe_choose("stream");
}

static const struct probe_param params[] = {
    {"mbit", "the rate in Mbit/s", PARAM_COUNT, &mbit, "10", .min = 1, .max = MAX_MBIT,
     .phrase = "%s Mbit/s", .cases = "stream"},
    {"size", "bytes of data in a packet", PARAM_SIZE, &packets.size, "1k", .min = 1,
     .max = MAX_DATAGRAM, .bare_unit = 1, .cases = "packets"},
    {"rate", "packets a second", PARAM_COUNT, &packets.rate, "10000", .min = 1,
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
