/* Takes a copy's figures, refuses the impossible, and puts the copies' together. */
#include <math.h>

#include "probe/session.h"

static enum direction direction_of(const struct figure *figure)
{
	if (figure->better != BY_UNIT)
		return figure->better;
	if (figure->unit == LATENCY || figure->unit == CYCLES)
		return LOWER;
	return figure->unit == BANDWIDTH || figure->unit == RATE ? HIGHER : NEITHER;
}

void add_figure(struct findings *findings, struct figure figure)
{
	const char *remark = figure.missing ? figure.missing : figure.note;
	struct reading reading = {
	    .value = figure.value,
	    .spread = figure.spread,
	    .unit = figure.unit,
	    .role = figure.role,
	    .better = direction_of(&figure),
	    .missing = figure.missing != NULL,
	    .bound = figure.resolution > 0 && figure.value < figure.resolution,
	};

	if (reading.bound)
		reading.value = figure.resolution;
	if (!reading.missing && !(isfinite(reading.value) && reading.value > 0))
		fail("the %s is not a possible measurement",
		     figure.stat ? figure.stat : "result");
	if (findings->count == MAX_FIGURES)
		fail("more than %d figures", MAX_FIGURES);
	append(reading.stat, sizeof reading.stat, "%s", figure.stat ? figure.stat : "");
	append(reading.label, sizeof reading.label, "%s",
	       figure.label ? figure.label : "");
	append(reading.remark, sizeof reading.remark, "%s", remark ? remark : "");
	flatten(reading.remark);

	/* The case's own figure comes first, whenever it is reported. */
	const int place = figure.stat ? findings->count : 0;

	memmove(&findings->readings[place + 1], &findings->readings[place],
	        (size_t)(findings->count++ - place) * sizeof reading);
	findings->readings[place] = reading;
}

void probe_report(struct figure figure)
{
	add_figure(own_findings(), figure);
}

void probe_fact(const char *key, const char *value)
{
	struct findings *findings = own_findings();
	const int next = findings->fact_count++;

	if (next == MAX_FACTS)
		fail("more than %d facts", MAX_FACTS);
	append(findings->facts[next].key, sizeof findings->facts[next].key, "%s", key);
	append(findings->facts[next].value, sizeof findings->facts[next].value, "%s",
	       value);
	flatten(findings->facts[next].value);
}

static void add_reading(struct reading *sum, const struct reading *other)
{
	if (other->missing)
		*sum = *other;
	sum->value += other->value;
	sum->spread = fmax(sum->spread, other->spread);
	sum->bound |= other->bound;
}

/* Into the first copy: rates add up, and everything else is per copy. */
void combine_copies(struct findings *copies, int count)
{
	for (int copy = 1; copy < count; copy++) {
		for (int i = 0; i < copies->count; i++)
			add_reading(&copies->readings[i], &copies[copy].readings[i]);
		copies->pulse += copies[copy].pulse;
		copies->busy |= copies[copy].busy;
		copies->paged |= copies[copy].paged;
	}
	copies->pulse /= count;
	for (int i = 0; i < copies->count; i++)
		if (copies->readings[i].unit != BANDWIDTH &&
		    copies->readings[i].unit != RATE)
			copies->readings[i].value /= count;
}
