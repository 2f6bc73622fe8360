/* The kinds of figure. Each draws what the results hold of it. */
#ifndef REPORT_PLOT_FIGURES_H
#define REPORT_PLOT_FIGURES_H

#include "report/plot/page.h"

void plot_changes(struct page *page, bool with_sides);
void plot_trends(struct page *page);

/* Along the axes that the metrics name, or else by the number of copies. */
void plot_sweeps(struct page *page, bool scaling);

#endif
