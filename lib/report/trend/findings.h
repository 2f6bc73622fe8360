/* The steps and spikes of a history. README gives the method. */
#ifndef REPORT_TREND_FINDINGS_H
#define REPORT_TREND_FINDINGS_H

#include "judge/compare.h"
#include "report/trend/history.h"

/* RECENT is a spike that reaches the end of the series, and so may yet be a step. */
enum finding_kind { STEP, RECENT, SPIKE, FINDING_KINDS };

struct finding {
	enum finding_kind kind;
	struct change change;
	uint32_t from, before; /* the first and last point of the old level */
	uint32_t at, last;     /* and of the new */
	bool gradual;          /* a slope fits better than a step */
	bool controls_moved;
};

struct findings {
	struct finding *at; /* by point, then in display order */
	size_t count;
	uint32_t rows, short_rows; /* judged, and with too few values for that */
};

/* For a long history. The caller frees .at. */
struct findings find_in_long(const struct history *history);

#endif
