// Declares one function for each family of designs. Each fills a page with exactly its count of
// elements, and places the background's subject clear of them. The table in generator.cc gives each
// family's canvases and counts.
#pragma once

namespace layoutenv::generator {

class Page;

// posters.cc
void ComposeCentred(Page& page);  // A centred stack above, below or around the subject.
void ComposeColumn(Page& page);   // A stack on the left or right margin.
void ComposeSplit(Page& page);    // Text on one side, and the subject on the other.
void ComposeBanner(Page& page);   // Title left, subject in the middle, details right.
void ComposeEvent(Page& page);    // A title on top, and a large date and details below.
void ComposePanel(Page& page);    // All text on one underlay.
void ComposeSale(Page& page);     // An offer on a round seal.
void ComposeLanding(Page& page);  // A web page with navigation links.

// listings.cc
void ComposeMenu(Page& page);   // Rows of goods and prices.
void ComposeCards(Page& page);  // A row or grid of underlays with goods on them.

// screens.cc
void ComposeWelcome(Page& page);    // An app's first screen.
void ComposeForm(Page& page);       // Input fields and a button.
void ComposeList(Page& page);       // List items between a toolbar and tabs.
void ComposeDashboard(Page& page);  // Figures on cards, and a chart.

// tables.cc
void ComposeProgramme(Page& page);  // Times, sessions and perhaps rooms.
void ComposePrices(Page& page);     // Goods and prices under section headings.

// card_grids.cc
void ComposeResearch(Page& page);  // Columns of numbered sections, with charts and captions.
void ComposeSlide(Page& page);     // Numbered steps, or a comparison of three plans.

}  // namespace layoutenv::generator
