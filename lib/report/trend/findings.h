/* What changed along a history, and how each row stands now. */
#ifndef REPORT_TREND_FINDINGS_H
#define REPORT_TREND_FINDINGS_H

#include "report/trend/history.h"

#define LASTING_POINTS 3 /* of a long series, these last stand for the present */
#define LONGEST_PAUSE 7  /* points between things that recur: a week of nights */

enum event_kind {
	STEP,
	GRADUAL,
	INTERMITTENT, /* spikes that began to recur */
	FAILING,
	RECENT, /* a spike at the end, which may yet last */
	SPIKE,
	EVENT_KINDS
};

struct event {
	enum event_kind kind;
	struct change change;
	uint32_t from, before;        /* the first and last point of the old state */
	uint32_t at, last;            /* and of the new */
	uint32_t times;               /* at how many points the new state was seen */
	uint32_t position;            /* of its row in the display order */
	bool undone;                  /* a step that the very next point takes back */
	const struct remark *failure; /* the latest */
};

struct findings {
	struct event *at; /* newest first */
	size_t count;
	struct comparison now; /* each row's last level against its best before */
	double *reaches; /* the least step at the end that each headline row could show */
	size_t reach_count;
};

struct findings find_in(const struct history *history, struct compare_options options);
void findings_free(struct findings *findings);

/* events.c and survey.c print them. */

/* The rows that decide the gate's status. */
void print_present(const struct results *results, const struct comparison *now);

/* A table for each kind of event, in the order given. */
void print_events(const struct history *history, const struct findings *findings);

/* What is seen but not judged: the best versions, spreads that grew, and gaps. */
void print_survey(const struct history *history, const struct findings *findings);

#endif
