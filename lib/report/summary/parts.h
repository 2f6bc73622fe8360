/* The parts of a summary, which summary.c puts together. */
#ifndef REPORT_SUMMARY_PARTS_H
#define REPORT_SUMMARY_PARTS_H

#include "report/best.h"
#include "report/table.h"

enum { SUMMARY_COLUMNS = 4 };

/* Beside enum mark: a figure from whole spans, among undisturbed ones. */
#define MARK_WHOLE_SPAN 0x100U

#define UNSTEADY_MEANS "! unsteady (over 10%)"
#define NO_SPREADS "for spreads, see the plain summary"

struct summary_row {
	struct best best;    /* all zeros unless asked for */
	const char *besides; /* its further figures, or NULL */
	bool in_grid;
	bool shown;
};

struct summary {
	const struct results *results;
	bool all;
	bool undisturbed;         /* some rows are, so the others are marked */
	const char **heads;       /* by configuration */
	struct summary_row *rows; /* by metric */
	struct dictionary key;    /* explains each sign that was printed */
	struct point *points;     /* by grid, and then down it */
	size_t point_count;
};

/* figures.c: the estimate, with all its marks. The metric counts as shown. */
struct estimate figure_of(struct summary *summary, uint32_t metric, uint32_t config);

/* The signs that follow a figure: "!b". */
const char *marks_text(struct summary *summary, const struct estimate *cell,
                       const struct best *best);

/* Adds the columns of a figure and its spread, and before the first that of units. */
void add_figure_column(struct table *table, const char *head);

struct place {
	uint32_t metric, config; /* the metric may be NOT_FOUND */
};

/* Adds a row with a cell for each of a few places, unless none has a value. */
bool add_figures(struct summary *summary, struct table *table, const char *label,
                 const struct place *places, size_t count);

/* A table for a few configurations from first on, and a metric's row in it. */
struct table config_table(const struct summary *summary, uint32_t first);
void add_metric_row(struct summary *summary, struct table *table, uint32_t first,
                    uint32_t metric, const char *label);

/* beside.c: whether a further figure is on its case's row, and so needs no other. */
bool sits_beside(const struct summary *summary, const struct metric *metric);
void add_beside(struct summary *summary, uint32_t index);

/* ", in cycles", if the figure would else be labelled just like its case. */
const char *distinction(const struct results *results, const struct metric *metric);

/* grids.c: sweeps, whose metrics' names differ only in one or two keys. */
struct point {
	uint32_t metric, grid;
	const char *title, *down, *across; /* "size=4k"; across is "" with one axis */
};

void find_grids(struct summary *summary);
void print_grids(struct summary *summary);

/* curve.c: draws a sweep with one axis, if it is of times at many sizes. */
void print_curve(const struct summary *summary, const struct point *points, size_t count);

/* classic.c and bonnie.c */
void print_classic(struct summary *summary, bool best);
void print_bonnie(struct summary *summary);

#endif
