#include "report/change.h"

#include <math.h>
#include <string.h>

#include "base/words.h"
#include "report/mail.h"

const char *change_in(const struct change *change, struct unit unit, bool fine)
{
	if (change->base.kind == NO_VALUE || change->new.kind == NO_VALUE ||
	    (change->base.marks | change->new.marks) & MARK_BOUND)
		return "";
	if (change->base.median == 0)
		return kept("+%s", amount_text(change->new.median, unit).s);
	const double share = change->new.median / change->base.median - 1;

	return kept("%s", (fine ? fine_change_text : change_text)(share).s);
}

const char *margin_text(const struct change *change, const char *shown)
{
	const double reach = fmax(change->bounds.high - change->change,
	                          change->change - change->bounds.low);
	const double margin = strchr(shown, '%') ? 100 * reach : reach;

	if (!isfinite(margin) || !strpbrk(shown, "%x") ||
	    change->verdict == VERDICT_UNTESTED)
		return "";
	return margin > 999 ? " +/->999"
	       : margin > 9.9
	           ? kept(" +/-%.0f", ceil(margin))
	           : kept(" +/-%.1f", fmax(ceil(10 * margin - 1e-6) / 10, 0.1));
}
