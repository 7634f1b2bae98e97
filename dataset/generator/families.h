// Declares one function for each family of designs in docs/generator.md. Each fills a page with
// exactly its count of elements, and places the background's subject clear of them.
#pragma once

namespace layoutenv::generator {

class Page;

// posters.cc
void ComposeCentred(Page& page);
void ComposeColumn(Page& page);
void ComposeSplit(Page& page);
void ComposeBanner(Page& page);
void ComposeEvent(Page& page);
void ComposePanel(Page& page);
void ComposeSale(Page& page);
void ComposeLanding(Page& page);

// listings.cc
void ComposeMenu(Page& page);
void ComposeCards(Page& page);

// screens.cc
void ComposeWelcome(Page& page);
void ComposeForm(Page& page);
void ComposeList(Page& page);
void ComposeDashboard(Page& page);

// tables.cc
void ComposeProgramme(Page& page);
void ComposePrices(Page& page);

// card_grids.cc
void ComposeResearch(Page& page);
void ComposeSlide(Page& page);

}  // namespace layoutenv::generator
