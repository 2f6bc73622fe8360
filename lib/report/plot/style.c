/* Colours and strokes. */
#include "report/plot/page.h"

struct palette {
	const char *paper, *ink, *faint, *grid, *looks[LOOKS];
};

/* The colours are Okabe and Ito's and a violet, darkened or lightened to suit the paper.
 */
static const struct palette light = {"#fff",
                                     "#1b1f23",
                                     "#59626b",
                                     "#e2e5e9",
                                     {"#0072b2", "#d55e00", "#009e73", "#c2649a",
                                      "#c98a00", "#3fa5de", "#59626b", "#6a3d9a"}};
static const struct palette dark = {"#15181c",
                                    "#e6e8eb",
                                    "#a0a8b1",
                                    "#30363d",
                                    {"#4a9fe0", "#f07f2e", "#1fbf92", "#dd8fbb",
                                     "#f0e442", "#a5dcfa", "#a0a8b1", "#b48cf2"}};

static const char shapes[] =
    "body{margin:0}body>svg{display:block;margin:auto;max-width:100%;height:auto}\n"
    "text{font:12px ui-monospace,'DejaVu Sans Mono',Menlo,Consolas,monospace}\n"
    ".heading{font-size:18px}.bold{font-weight:bold}\n"
    ".middle{text-anchor:middle}.end{text-anchor:end}\n"
    "text.on-dark{fill:#fff}text.on-light{fill:#000}.cells{shape-rendering:crispEdges}\n"
    "path,circle{fill:none}.band{opacity:.6}.found,.step{stroke-dasharray:6 4}\n"
    ".reported{stroke-dasharray:1 3}.line,.level{stroke-width:1.6}.step{stroke-width:2}\n"
    ".line,.spread,.solid,.hollow,.step,.ring{stroke:currentColor}\n"
    ".solid,.bar{fill:currentColor}.bar{opacity:.45}.hollow{stroke-width:1.3}\n";

/* Spelt out, since few programs but browsers know CSS variables. */
static void put_colours(struct page *page, const struct palette *palette)
{
	put(page, "body{background:%s}.paper,.hollow{fill:%s}\n", palette->paper,
	    palette->paper);
	put(page, "text{fill:%s}.found,.level{stroke:%s}\n", palette->ink, palette->ink);
	put(page, ".faint{fill:%s}.frame,.reported{stroke:%s}\n", palette->faint,
	    palette->faint);
	put(page, ".grid{stroke:%s}.band{fill:%s}\n", palette->grid, palette->grid);
	for (unsigned i = 0; i < LOOKS; i++)
		put(page, ".c%u{color:%s}", i, palette->looks[i]);
}

void put_style(struct page *page)
{
	put(page, "<style>\n%s", shapes);
	put_colours(page, &light);
	put(page, "\n@media(prefers-color-scheme:dark){");
	put_colours(page, &dark);
	put(page, "}\n</style>");
}

unsigned verdict_look(enum verdict verdict)
{
	enum { BLUE, RED, PINK = 3, GREY = 6 };

	if (verdict == VERDICT_WORSE || verdict == VERDICT_FAILED)
		return RED;
	return verdict == VERDICT_BETTER ? BLUE : verdict == VERDICT_SAME ? GREY : PINK;
}
