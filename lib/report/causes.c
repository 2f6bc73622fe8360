#include "report/causes.h"

#include <math.h>
#include <string.h>

#include "report/mail.h"
#include "stats/student.h"

#define RISK 0.05 /* of naming any function of a row by the chance of sampling */

#define MAIN_SHARE 0.5 /* of the change */

/* How nearly a loss and a gain must cancel to be one piece of work that moved. */
#define MOVED_ALIKE 0.99
#define MOVED_ALIKE_IF_GONE 0.75 /* one of the two functions exists on one side only */
#define STANDS_APART 2           /* times larger or smaller than any other change */

static struct part cost_in(const struct pooled *profile, const char *name)
{
	const uint32_t number = dictionary_find(&profile->names, name);

	return number == NOT_FOUND ? (struct part){name, .error = profile->least}
	                           : profile->costs[number];
}

/* The row's error is a share of its cost, and would move every sampled function alike. */
static bool is_real(const struct pooled profiles[2], struct part base, struct part new,
                    double row_error)
{
	if (profiles[0].exact && profiles[1].exact)
		return fabs(new.amount - base.amount) > base.error + new.error;
	const struct mean change = {new.amount - base.amount,
	                            pow(base.error, 2) + pow(new.error, 2) +
	                                pow(row_error * fmin(base.amount, new.amount), 2),
	                            profiles[0].freedom + profiles[1].freedom};

	return change.freedom > 0 && change.variance > 0 &&
	       mean_p(change) < RISK / (double)max_u64(profiles[0].names.count,
	                                               profiles[1].names.count);
}

static void find_parts(const struct pooled profiles[2], double row_error,
                       struct parts *parts)
{
	/* What one side could not see is not new on the other. */
	const bool user_only = profiles[0].limited || profiles[1].limited;

	for (int side = 0; side < 2; side++)
		for (uint32_t i = 0; i < profiles[side].names.count; i++) {
			const char *name = profiles[side].names.words[i];
			const struct part base = cost_in(&profiles[0], name),
			                  new = cost_in(&profiles[1], name);

			if ((!side ||
			     dictionary_find(&profiles[0].names, name) == NOT_FOUND) &&
			    (!user_only || strstr(name, " (user)")) &&
			    is_real(profiles, base, new, row_error))
				parts->at[parts->count++] = (struct part){
				    kept("%s", name), new.amount - base.amount, 0,
				    base.amount == 0 || new.amount == 0};
		}
}

static bool cancel(const struct part *larger, const struct part *smaller)
{
	return -smaller->amount / larger->amount >=
	       (larger->one_sided || smaller->one_sided ? MOVED_ALIKE_IF_GONE
	                                                : MOVED_ALIKE);
}

/* As kmem_cache_alloc and kmem_cache_alloc_noprof, or fput and __fput. */
static bool is_renamed(const struct part *larger, const struct part *smaller)
{
	const char *a = larger->name + strspn(larger->name, "_");
	const char *b = smaller->name + strspn(smaller->name, "_");
	const size_t stem = min_u64(strlen(a), strlen(b));

	return larger->amount * smaller->amount < 0 && !strncmp(a, b, stem) &&
	       strchr("_", a[stem] | b[stem]) &&
	       ((larger->one_sided && smaller->one_sided) || cancel(larger, smaller));
}

/* Among many changes, some two cancel by chance; so no third may be near them in size. */
static bool is_inlined(const struct parts *parts, size_t i)
{
	const struct part *at = &parts->at[i];
	const double above = i ? fabs(at[-1].amount) : 0, smaller = fabs(at[1].amount),
	             below = i + 2 < parts->count ? fabs(at[2].amount) : 0;

	return cancel(at, at + 1) && smaller >= fabs(parts->change) / 10 &&
	       (above == 0 || above >= STANDS_APART * fabs(at->amount)) &&
	       below <= smaller / STANDS_APART;
}

static void add_move(struct parts *parts, struct part *larger, struct part *smaller)
{
	const bool gained = larger->amount > 0;

	parts->moves[parts->move_count++] =
	    (struct part){kept("from %s to %s", (gained ? smaller : larger)->name,
	                       (gained ? larger : smaller)->name),
	                  .amount = fabs(smaller->amount)};
	larger->amount += smaller->amount;
	smaller->amount = 0;
}

static void pair_off(struct parts *parts)
{
	parts->count = sort_parts(parts->at, parts->count);
	for (size_t i = 0; i < parts->count; i++)
		for (size_t k = i + 1; k < parts->count; k++)
			if (is_renamed(&parts->at[i], &parts->at[k])) {
				add_move(parts, &parts->at[i], &parts->at[k]);
				break;
			}
	parts->count = sort_parts(parts->at, parts->count);
	for (size_t i = 0; i + 1 < parts->count; i++)
		if (parts->at[i].amount != 0 && is_inlined(parts, i))
			add_move(parts, &parts->at[i], &parts->at[i + 1]);
	parts->count = sort_parts(parts->at, parts->count);
	sort_parts(parts->moves, parts->move_count);
}

struct parts parts_of_change(const struct results *results,
                             const struct comparison *comparison,
                             const struct change *change)
{
	const struct metric *metric = &results->metrics[change->metric];
	const double base = unit_cost(metric, change->base.figure);
	const double new = unit_cost(metric, change->new.figure);
	const double error = (log1p(change->bounds.high) - log1p(change->bounds.low)) / 4;
	struct pooled profiles[2] = {
	    pool_profiles(results, change->metric, comparison->base, base),
	    pool_profiles(results, change->metric, comparison->new, new)};
	const size_t names = (size_t)profiles[0].names.count + profiles[1].names.count;
	/* A count of 0 has no function to its name. */
	struct parts parts = {lasting(names, sizeof *parts.at),
	                      lasting(names, sizeof *parts.moves), .change = new - base,
	                      .known = (profiles[0].names.count || profiles[0].exact) &&
	                               (profiles[1].names.count || profiles[1].exact)};

	if (parts.known)
		find_parts(profiles, error, &parts);
	pair_off(&parts);
	dictionary_free(&profiles[0].names);
	dictionary_free(&profiles[1].names);
	return parts;
}

const char *main_cause(const struct parts *parts)
{
	for (size_t i = 0; parts->change != 0 && i < parts->count; i++)
		if (parts->at[i].amount / parts->change >= MAIN_SHARE)
			return parts->at[i].name;
	return NULL;
}

/* Amounts that are rounded alike, so that they add up as printed. */
struct scale {
	double size;
	int decimals;
	const char *unit; /* for times, which come in several; else "" */
};

static struct scale scale_for(const struct metric *metric, double largest)
{
	const struct unit unit = unit_for(cost_unit(metric), largest);

	return (struct scale){
	    unit.size, (int)fmax(fmin(2 - floor(log10(largest / unit.size)), 4), 0),
	    strcmp(unit.base, "ns") ? "" : kept(" %s%s", unit.name, cost_phrase(metric))};
}

static double rounded(struct scale scale, double amount)
{
	const double steps = pow(10, scale.decimals);

	return round(amount / scale.size * steps) / steps;
}

const char *parts_text(const struct metric *metric, const struct parts *parts,
                       size_t most, int width)
{
	const struct scale scale =
	    scale_for(metric, fmax(fabs(parts->change),
	                           parts->count ? fabs(parts->at->amount) : 0));
	const char *named = "", *text = "no function stands out";
	double rest = rounded(scale, parts->change);
	size_t shown = 0;

	for (size_t i = 0; i < parts->count && shown < most; i++) {
		const double amount = rounded(scale, parts->at[i].amount);

		rest = rounded(scale, (rest - amount) * scale.size);
		named = kept("%s%s%s %+.*f", named, shown ? ", " : "", parts->at[i].name,
		             scale.decimals, amount);
		const char *longer = rest == 0 ? kept("%s%s", named, scale.unit)
		                               : kept("%s, rest %+.*f%s", named,
		                                      scale.decimals, rest, scale.unit);

		if (amount == 0 || (shown++ && mail_width(longer) > width))
			break;
		text = longer;
	}
	return text;
}

const char *move_text(const struct metric *metric, const struct part *move)
{
	const struct scale scale = scale_for(metric, move->amount);

	return kept("%.*f%s moved %s", scale.decimals, move->amount / scale.size,
	            scale.unit, move->name);
}
