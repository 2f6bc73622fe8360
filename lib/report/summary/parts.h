/* The parts of a summary, which summary.c puts together. */
#ifndef REPORT_SUMMARY_PARTS_H
#define REPORT_SUMMARY_PARTS_H

#include "report/best.h"
#include "report/table.h"

enum { SUMMARY_COLUMNS = 4 };

/* The key explains only those that were printed. Marks have the bits below these. */
enum notation {
	SHOWS_INTERVAL = 1 << 16,
	SHOWS_BARE_INTERVAL = 1 << 17,
	SHOWS_RANGE = 1 << 18,
	SHOWS_ONE_VALUE = 1 << 19,
	SHOWS_MISSING = 1 << 20,
	SHOWS_UNSTEADY = 1 << 21,
	SHOWS_BEST = 1 << 22,
	SHOWS_NEAR_BEST = 1 << 23,
	SHOWS_NO_SPREADS = 1 << 24
};

struct summary {
	const struct results *results;
	bool all;
	bool undisturbed;      /* some rows are, so the others are marked */
	bool numbered;         /* the labels are too long to head columns */
	struct best *best;     /* by metric; all zeros unless asked for */
	bool *shown;           /* by metric: it has been printed */
	bool *in_grid;         /* by metric */
	uint32_t *next_beside; /* by metric: a chain from each case through its figures */
	unsigned notations;
};

/* figures.c */

/* The estimate, with all its marks. The metric counts as shown. */
struct estimate figure_of(struct summary *summary, uint32_t metric, uint32_t config);

/* The signs that follow a figure: "!b". */
struct short_text marks_text(struct summary *summary, const struct estimate *cell,
                             const struct best *best);

/* Adds the columns of a figure and its spread, and before the first that of units. */
void add_figure_column(struct table *table, const char *head);

/* Adds a row with a cell for each place, unless none has a value. */
struct place {
	uint32_t metric, config; /* the metric may be NOT_FOUND */
};

bool add_figures(struct summary *summary, struct table *table, const char *label,
                 const struct place *places, size_t count);

void print_key(const struct summary *summary);

/* rows.c */

/* A table for the configurations from first on, and a metric's row in it. */
struct table config_table(const struct summary *summary, uint32_t first);
void add_metric_row(struct summary *summary, struct table *table, uint32_t first,
                    uint32_t metric, const char *label);

/* beside.c */

/* Fills next_beside. Only a lone configuration has room for such figures. */
void find_besides(struct summary *summary);
void add_besides(struct summary *summary, struct table *table, uint32_t index);

/* Whether the figure is shown on its case's row, and so needs no other. */
bool sits_beside(const struct summary *summary, const struct metric *metric);

/* ", in cycles", if the figure would else be labelled just like its case. */
const char *distinction(const struct results *results, const struct metric *metric);

/* grids.c */

/* Fills in_grid: the metrics that share their axes with another. */
void find_grids(struct summary *summary);
void print_grids(struct summary *summary);

/* curve.c */

struct curve_point {
	uint32_t metric; /* a time */
	uint64_t size;   /* above 0, and rising */
};

void print_curve(const struct summary *summary, const struct curve_point *curve,
                 size_t count);

/* classic.c and bonnie.c */

bool has_classic_metrics(const struct results *results);
void print_classic(struct summary *summary, bool best);
bool has_bonnie_metrics(const struct results *results);
void print_bonnie(struct summary *summary);

#endif
