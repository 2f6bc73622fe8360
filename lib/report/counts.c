#include "report/counts.h"

#include "report/mail.h"

bool is_all_counted(const struct results *results)
{
	return results->has_counts && !results->has_times;
}

const char *figures_caveat(const struct results *results)
{
	if (results->has_counts)
		return "Figures in insn are not time: they miss caches, contention and "
		       "devices.";
	if (!results->guest_count)
		return NULL;
	return results->guest_count == results->run_count
	           ? "Figures are times in a QEMU guest, not on the machine itself."
	           : "CAUTION: some figures are times in a QEMU guest, and others are "
	             "not.";
}

void print_figures_caveat(const struct results *results)
{
	const char *caveat = figures_caveat(results);

	if (caveat)
		mail_line(0, "%s", caveat);
}
