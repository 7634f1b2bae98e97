// The decks here have only the XML that the reader looks at. tests/e2e/test_pptx.py has whole ones.
#include <gmock/gmock.h>

#include <regex>

#include "common/core/names.h"
#include "dataset/formats/pptx/writer.h"
#include "dataset/formats/pptx/zip_archive.h"
#include "dataset/reader.h"
#include "tests/support/results.h"

namespace layoutenv::formats::pptx {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pointwise;

// Lengths in these tests are in pixels, on a slide of 1000 by 500.
constexpr int kPixel = 9525;
constexpr std::string_view kFilled = "<a:solidFill/>";
constexpr std::string_view kTitle = R"(<p:ph type="title"/>)";

std::string Transform(int x, int y, int w, int h, std::string_view attributes = "",
                      std::string_view more = "") {
  return fmt::format(R"(<a:xfrm{}><a:off x="{}" y="{}"/><a:ext cx="{}" cy="{}"/>{}</a:xfrm>)",
                     attributes, x * kPixel, y * kPixel, w * kPixel, h * kPixel, more);
}

std::string Members(int x, int y, int w, int h) {
  return fmt::format(R"(<a:chOff x="{}" y="{}"/><a:chExt cx="{}" cy="{}"/>)", x * kPixel,
                     y * kPixel, w * kPixel, h * kPixel);
}

std::string TextBody(std::string_view runs = "<a:r><a:t>Tea</a:t></a:r>",
                     std::string_view before = "") {
  return fmt::format("<p:txBody>{}<a:p>{}</a:p></p:txBody>", before, runs);
}

std::string Sp(std::string_view properties, std::string_view body = "",
               std::string_view placeholder = "", int id = 1) {
  return fmt::format(R"(<p:sp><p:nvSpPr><p:cNvPr id="{}" name="Box"/><p:cNvSpPr/>)"
                     "<p:nvPr>{}</p:nvPr></p:nvSpPr><p:spPr>{}</p:spPr>{}</p:sp>",
                     id, placeholder, properties, body);
}

std::string Rectangle(int x, int y, int w, int h, std::string_view attributes = "", int id = 1) {
  return Sp(Transform(x, y, w, h, attributes).append(kFilled), "", "", id);
}

std::string Group(std::string_view transform, std::string_view members) {
  return fmt::format(R"(<p:grpSp><p:nvGrpSpPr><p:cNvPr id="90"/><p:cNvGrpSpPr/></p:nvGrpSpPr>)"
                     "<p:grpSpPr>{}</p:grpSpPr>{}</p:grpSp>",
                     transform, members);
}

std::string Connector(std::string_view transform, std::string_view glue = "") {
  return fmt::format(R"(<p:cxnSp><p:nvCxnSpPr><p:cNvPr id="80"/><p:cNvCxnSpPr>{}</p:cNvCxnSpPr>)"
                     R"(</p:nvCxnSpPr><p:spPr>{}</p:spPr><p:style><a:lnRef idx="1"/></p:style>)"
                     "</p:cxnSp>",
                     glue, transform);
}

std::string Alternatives(std::string_view choice, std::string_view fallback) {
  return fmt::format(
      "<mc:AlternateContent><mc:Choice>{}</mc:Choice><mc:Fallback>{}</mc:Fallback>"
      "</mc:AlternateContent>",
      choice, fallback);
}

// It has two columns of 100 pixels, and a row of 50.
std::string Table(std::string_view transform) {
  return fmt::format(
      "<p:graphicFrame><p:nvGraphicFramePr/>{}<a:graphic><a:graphicData><a:tbl><a:tblGrid>"
      R"(<a:gridCol w="952500"/><a:gridCol w="952500"/></a:tblGrid><a:tr h="476250"><a:tc>{}</a:tc>)"
      "</a:tr></a:tbl></a:graphicData></a:graphic></p:graphicFrame>",
      transform, TextBody());
}

std::string Changed(std::string text, std::string_view from, std::string_view to) {
  EXPECT_THAT(text, HasSubstr(from));
  return text.replace(text.find(from), from.size(), to);
}

std::string Repeated(std::string_view text, int count) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

std::string Tree(std::string_view root, std::string_view shapes) {
  return fmt::format(R"(<p:{0} xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main">)"
                     "<p:cSld><p:spTree>{1}</p:spTree></p:cSld></p:{0}>",
                     root, shapes);
}

std::string Link(std::string_view type, std::string_view target, std::string_view id = "r") {
  return fmt::format(R"(<Relationship Id="{}" Type="http://x/{}" Target="{}"/>)", id, type, target);
}

std::string Links(std::string_view links) {
  return fmt::format("<Relationships>{}</Relationships>", links);
}

// The slides are the parts ppt/1.xml, ppt/2.xml and so on.
ZipEntries PartsOf(const std::vector<std::string>& slides, std::string_view layout = "",
                   std::string_view master = "") {
  ZipEntries parts = {{"_rels/.rels", Links(Link("officeDocument", "ppt/deck.xml"))},
                      {"layout.xml", Tree("sldLayout", layout)},
                      {"_rels/layout.xml.rels", Links(Link("slideMaster", "/ppt/Master.xml"))},
                      {"ppt/master.xml", Tree("sldMaster", master)}};
  std::string ids;
  std::string links;
  for (std::size_t n = 1; n <= slides.size(); ++n) {
    const std::string name = fmt::format("{}.xml", n);
    ids += fmt::format(R"(<p:sldId id="256" r:id="{}"/>)", name);
    links += Link("slide", name, name);
    parts["ppt/" + name] = Tree("sld", slides[n - 1]);
    parts["ppt/_rels/" + name + ".rels"] = Links(Link("slideLayout", "../layout.xml"));
  }
  parts["ppt/deck.xml"] = "<p:presentation><p:sldIdLst>" + ids +
                          R"(</p:sldIdLst><p:sldSz cx="9525000" cy="4762500"/></p:presentation>)";
  parts["ppt/_rels/deck.xml.rels"] = Links(links);
  return parts;
}

std::string Zipped(const ZipEntries& parts) { return Must(WithEntries("", parts)); }

std::string PartOf(std::string_view deck, std::string_view name) {
  ZipArchive archive = Must(ZipArchive::Open(deck, UINT64_MAX));
  return Must(archive.Unpack(*archive.Find(name)));
}

Result<LayoutFile> ReadDeck(const std::string& deck) {
  LayoutFile file;
  LE_TRY(ScanLayoutBytes("talk.pptx", deck, {}, file.report, [&](Record&& record, Sample&&) {
    file.records.push_back(std::move(record));
    return Result<>();
  }));
  return file;
}

std::vector<Element> ElementsOf(const std::string& deck) {
  return Must(ReadDeck(deck)).records.at(0).layout.elements;
}

std::vector<Element> ElementsOn(const std::string& slide, std::string_view layout = "",
                                std::string_view master = "") {
  return ElementsOf(Zipped(PartsOf({slide}, layout, master)));
}

template <class T>
std::vector<T> Each(const std::vector<Element>& elements, T Element::* member) {
  std::vector<T> values;
  values.reserve(elements.size());
  for (const Element& element : elements) values.push_back(element.*member);
  return values;
}

std::array<double, 4> Pixels(const Box& box) {
  return {box.left() * 1000, box.top() * 500, box.w * 1000, box.h * 500};
}

auto IsAt(double x, double y, double w, double h) {
  return testing::ResultOf([](const Element& element) { return Pixels(element.box); },
                           Pointwise(DoubleNear(1e-3), std::array{x, y, w, h}));
}

// Returns the deck with the first slide's elements moved and grown, each by {x, y, w, h} pixels.
std::string Edited(const std::string& deck, const std::vector<std::array<double, 4>>& changes) {
  const Record record = Must(ReadDeck(deck)).records.at(0);
  SlideEdit edit{record.place, record.layout.Boxes(), record.layout.Boxes()};
  for (std::size_t i = 0; i < changes.size(); ++i) {
    const auto [x, y, w, h] = changes[i];
    Box& box = edit.after.at(i);
    box = {box.cx + (x + w / 2) / 1000, box.cy + (y + h / 2) / 500, box.w + w / 1000,
           box.h + h / 500};
  }
  return Must(EditDeck(deck, {&edit, 1}));
}

void ExpectSlide(const std::string& deck, std::string_view shapes) {
  // A changed slide has the short form of each empty tag.
  const std::string tree =
      std::regex_replace(Tree("sld", shapes), std::regex(R"(<([\w:]+)></\1>)"), "<$1/>");
  EXPECT_THAT(PartOf(deck, "ppt/1.xml"), testing::EndsWith("\n" + tree));
}

TEST(PptxReader, GivesSlidesInTheOrderOfThePresentation) {
  ZipEntries parts = PartsOf({Rectangle(1, 0, 9, 9), Rectangle(2, 0, 9, 9)});
  parts["ppt/_rels/deck.xml.rels"] =
      Links(Link("slide", "1.xml", "2.xml") + Link("slide", "2.xml", "1.xml"));
  const std::vector<Record> records = Must(ReadDeck(Zipped(parts))).records;
  ASSERT_EQ(records.size(), 2);
  EXPECT_EQ(records[0].layout.id, "talk/1");
  EXPECT_EQ(records[1].Where(), "talk.pptx: slide 2");
  EXPECT_EQ(records[0].layout.width, 1000);
  EXPECT_THAT(records[0].layout.elements, ElementsAre(IsAt(2, 0, 9, 9)));
}

TEST(PptxReader, PlaceholdersInheritFromTheLayoutAndThenTheMaster) {
  const std::string body = R"(<p:ph idx="7"/>)";
  const auto elements =
      ElementsOn(Sp("", TextBody(), R"(<p:ph type="ctrTitle"/>)") + Sp("", TextBody(), body) +
                     Sp(R"(<a:xfrm><a:off x="0" y="0"/></a:xfrm>)", TextBody(), body) +
                     Sp("", TextBody(), R"(<p:ph type="sldNum" idx="99"/>)"),
                 Sp("", "", kTitle) + Sp(Transform(50, 60, 70, 80), "", body) +
                     Sp(Transform(900, 450, 50, 20), "", R"(<p:ph type="sldNum" idx="12"/>)"),
                 Sp(Transform(10, 20, 30, 40), TextBody(), kTitle) +
                     Sp(Transform(1, 1, 1, 1), TextBody(), R"(<p:ph type="body" idx="1"/>)"));
  EXPECT_THAT(elements, ElementsAre(IsAt(10, 20, 30, 40), IsAt(50, 60, 70, 80), IsAt(0, 0, 70, 80),
                                    IsAt(900, 450, 50, 20)));
  EXPECT_THAT(Each(elements, &Element::type), ElementsAre("title", "text", "text", "footer"));
}

TEST(PptxReader, TextHasTheSizeOfMostOfIt) {
  const auto sized = [](int level, int points) {
    return fmt::format(R"(<a:lvl{0}pPr><a:defRPr sz="{1}00"/></a:lvl{0}pPr>)", level, points);
  };
  const std::string body = R"(<p:ph idx="1"/>)";
  const std::string run = "<a:r><a:t>Tea</a:t></a:r>";
  const std::string box = Transform(0, 0, 99, 99);
  ZipEntries parts = PartsOf(
      {Sp("", TextBody(), body) + Sp("", TextBody(R"(<a:pPr lvl="1"/>)" + run), body) +
       Sp("", TextBody(run, R"(<a:bodyPr><a:normAutofit fontScale="50000"/></a:bodyPr>)"), body) +
       Sp("", TextBody(run, R"(<a:bodyPr><a:normAutofit fontScale="25%"/></a:bodyPr>)"), body) +
       Sp(box, TextBody()) +
       Sp(box, TextBody(run + R"(<a:br/><a:r><a:rPr sz="900"/><a:t>&amp; cake</a:t></a:r>)"))},
      Sp(box, TextBody("", "<a:lstStyle>" + sized(2, 24) + "</a:lstStyle>"), body));
  parts["ppt/master.xml"] = Changed(parts["ppt/master.xml"], "</p:cSld>",
                                    "</p:cSld><p:txStyles><p:bodyStyle>" + sized(1, 30) +
                                        sized(2, 6) + "</p:bodyStyle></p:txStyles>");
  const auto elements = ElementsOf(Zipped(parts));
  EXPECT_THAT(Each(elements, &Element::font_size),
              Pointwise(DoubleNear(1e-9), {0.08, 0.064, 0.04, 0.02, 0.048, 0.024}));
  EXPECT_EQ(elements.back().text, "Tea\n& cake");
}

TEST(PptxReader, LeavesOutWhatIsNotDrawn) {
  const std::string box = Transform(0, 0, 99, 99);
  const std::string clear =
      R"(<a:solidFill><a:srgbClr><a:alpha val="0"/></a:srgbClr></a:solidFill>)";
  const auto elements =
      ElementsOn(Changed(Rectangle(0, 0, 9, 9), "name=", R"(hidden="true" name=)") +
                 Changed(Group(box, Rectangle(0, 0, 9, 9)), R"(id="90")", R"(hidden="1")") +
                 Sp(box + std::string(kFilled), TextBody(""), kTitle) +
                 Sp(box, TextBody("<a:r><a:t> </a:t></a:r>")) + Sp(box + clear) +
                 Sp(box + "<a:noFill/>", R"(<p:style><a:fillRef idx="1"/></p:style>)") +
                 Sp(box + "<a:ln><a:solidFill/></a:ln>", TextBody()) + Sp(box + clear, TextBody()) +
                 Sp(box + "<a:blipFill/>") + Table(box));
  EXPECT_THAT(Each(elements, &Element::type), ElementsAre("shape", "text", "picture", "table"));
  EXPECT_THAT(Each(elements, &Element::text), ElementsAre("Tea", "Tea", "", "Tea"));
}

TEST(PptxReader, LocksTheTemplatesShapesUnlessTheyAreSwitchedOff) {
  const std::string pinned = Changed(Rectangle(3, 0, 9, 9), "<p:cNvSpPr/>",
                                     R"(<p:cNvSpPr><a:spLocks noMove="1"/></p:cNvSpPr>)");
  ZipEntries parts =
      PartsOf({pinned + Rectangle(4, 0, 9, 9)}, Rectangle(2, 0, 9, 9), Rectangle(1, 0, 9, 9));
  EXPECT_THAT(Each(ElementsOf(Zipped(parts)), &Element::locked),
              ElementsAre(true, true, true, false));
  parts["layout.xml"] = Changed(parts["layout.xml"], " xmlns", R"( showMasterSp="0" xmlns)");
  EXPECT_THAT(ElementsOf(Zipped(parts)).front(), IsAt(2, 0, 9, 9));
  parts["ppt/1.xml"] = Changed(parts["ppt/1.xml"], " xmlns", R"( showMasterSp="0" xmlns)");
  EXPECT_THAT(ElementsOf(Zipped(parts)).front(), IsAt(3, 0, 9, 9));
}

TEST(PptxReader, GroupsStretchFlipAndTurnTheirMembers) {
  const auto in_group = [](std::string_view attributes, const std::string& member) {
    return ElementsOn(
               Group(Transform(100, 100, 200, 100, attributes, Members(10, 10, 100, 100)), member))
        .at(0);
  };
  const std::string corner = Rectangle(10, 10, 20, 10);
  EXPECT_THAT(in_group("", corner), IsAt(100, 100, 40, 10));
  EXPECT_THAT(in_group(R"( flipH="1")", corner), IsAt(260, 100, 40, 10));
  EXPECT_THAT(in_group(R"( flipV="1")", corner), IsAt(100, 190, 40, 10));
  EXPECT_THAT(in_group(R"( rot="5400000")", corner), IsAt(240, 50, 10, 40));
  EXPECT_THAT(in_group("", Rectangle(10, 10, 20, 10, R"( rot="5400000")")), IsAt(110, 95, 20, 20));
  EXPECT_THAT(in_group("", Group(Transform(60, 60, 50, 50, "", Members(0, 0, 100, 100)), corner)),
              IsAt(210, 155, 20, 5));
  // The flip reverses the member's turn, which then cancels the group's.
  const Element upright =
      in_group(R"( rot="1800000" flipH="1")", Rectangle(50, 55, 20, 10, R"( rot="1800000")"));
  EXPECT_THAT(upright, IsAt(180, 145, 40, 10));
}

TEST(PptxReader, GroupsWhatMustMoveAsOne) {
  const std::string box = Transform(0, 0, 99, 99);
  const auto elements = ElementsOn(
      Rectangle(0, 0, 30, 10, R"( rot="5400000")", 2) +
      Rectangle(100, 100, 100, 100, R"( rot="2700000")", 3) +
      Group(box, Rectangle(0, 0, 9, 9, "", 4) + Group(box, Rectangle(0, 0, 9, 9, "", 5))) +
      Connector(Transform(10, 20, 30, 0), R"(<a:stCxn id="5"/><a:endCxn id="6"/>)") +
      Rectangle(0, 0, 9, 9, "", 6) + Connector(box, R"(<a:stCxn id="404"/>)"));
  EXPECT_THAT(Each(elements, &Element::group),
              ElementsAre("", "group 1", "group 2", "group 2", "group 2", "group 2", ""));
  EXPECT_THAT(elements[0], IsAt(10, -10, 10, 30));
  EXPECT_THAT(elements[1], IsAt(79.289, 79.289, 141.421, 141.421));
  EXPECT_THAT(elements[4], IsAt(10, 19.5, 30, 1));
  EXPECT_EQ(elements[4].type, "line");
}

TEST(PptxReader, WhatMustKeepItsSizeIsAGroupOfOne) {
  const auto elements = ElementsOn(
      Changed(Rectangle(0, 0, 9, 9), "<p:cNvSpPr/>",
              R"(<p:cNvSpPr><a:spLocks noResize="1"/></p:cNvSpPr>)") +
      "<p:graphicFrame><p:nvGraphicFramePr/>" + Transform(0, 0, 9, 9) +
      R"(<a:graphic><a:graphicData uri="http://x/diagram"/></a:graphic></p:graphicFrame>)");
  EXPECT_THAT(Each(elements, &Element::group), ElementsAre("group 1", "group 2"));
  EXPECT_EQ(elements.back().type, "chart");
}

TEST(PptxReader, MeasuresATableFromGoogleSlidesByItsGrid) {
  EXPECT_THAT(ElementsOn(Table(
                  R"(<p:xfrm><a:off x="1in" y="0"/><a:ext cx="3000000" cy="3000000"/></p:xfrm>)")),
              ElementsAre(IsAt(96, 0, 200, 50)));
}

TEST(PptxReader, ABadSlideCostsOnlyItself) {
  const std::string good = Rectangle(0, 0, 9, 9);
  ZipEntries parts =
      PartsOf({"", Repeated(good, 257), "<open>", Changed(good, R"(x="0")", R"(x="nan")"),
               Repeated("<p:grpSp><p:nvGrpSpPr/>", 50'000) + Repeated("</p:grpSp>", 50'000),
               Sp(Transform(0, 0, 9, 9), TextBody("<a:r><a:t>\xFF</a:t></a:r>")), good, good});
  parts.erase("ppt/7.xml");
  const LayoutFile file = Must(ReadDeck(Zipped(parts)));
  std::vector<std::string> problems;
  for (const Problem& problem : file.report.problems()) {
    problems.push_back(fmt::format("{} {}", Name(problem.cause), problem.Text()));
  }
  EXPECT_THAT(problems,
              ElementsAre(HasSubstr("no_elements talk.pptx: slide 1"),
                          HasSubstr("too_large talk.pptx: slide 2"), HasSubstr("not valid XML"),
                          HasSubstr(R"(slide 4: shape "Box".off.x: "nan" is not a length)"),
                          HasSubstr("limit of 32 levels"), HasSubstr("not valid UTF-8"),
                          HasSubstr(R"("ppt/7.xml" is missing)")));
  ASSERT_EQ(file.records.size(), 1);
  EXPECT_EQ(file.records[0].layout.id, "talk/8");
}

TEST(PptxReader, BoundsItsWork) {
  const auto outcome = [](const ZipEntries& parts) { return Outcome(ReadDeck(Zipped(parts))); };
  EXPECT_THAT(outcome(PartsOf({std::string(16 << 20, ' ')})), HasSubstr("limit of 16 MiB"));
  EXPECT_THAT(outcome(PartsOf({Repeated("<a/>", 500'000)})), HasSubstr("500000 XML tags"));
  const std::string crowded = "<b>" + Repeated("<a/>", 450'000) + "</b>";
  EXPECT_THAT(outcome(PartsOf(std::vector(7, crowded))), HasSubstr("3000000 XML tags"));

  const std::string wordy =
      Sp(Transform(0, 0, 9, 9), TextBody("<a:r><a:t>" + std::string(60'000, 'a') + "</a:t></a:r>"));
  EXPECT_THAT(outcome(PartsOf(std::vector<std::string>(12), "", Repeated(wordy, 200))),
              HasSubstr("limit of 128 MiB"));

  ZipEntries parts = PartsOf({""});
  const std::string one = parts["ppt/deck.xml"];
  parts["ppt/deck.xml"] = Changed(one, "<p:sldId ", R"(<p:sldId r:id="1.xml"/><p:sldId )");
  EXPECT_THAT(outcome(parts), HasSubstr("two slides are the same part"));
  parts["ppt/deck.xml"] = Changed(one, "<p:sldId ", Repeated("<p:sldId/>", 5000) + "<p:sldId ");
  EXPECT_THAT(outcome(parts), HasSubstr("limit of 5000 slides"));
}

TEST(PptxWriter, ChangesOnlyWhatMoved) {
  const std::string rest =
      Sp(Transform(5, 5, 9, 9), TextBody("<a:r><a:t> &lt;&#13; </a:t></a:r>")) +
      "\n <!-- note -->" + Sp("", TextBody(), kTitle);
  const ZipEntries parts = PartsOf({Rectangle(10, 20, 30, 40) + rest, "<odd  a='1' />" + rest},
                                   Sp(Transform(1, 2, 3, 4), "", kTitle));
  const std::string deck = Zipped(parts);
  EXPECT_EQ(Edited(deck, {{1e-6, 0, 0, 1e-6}}), deck);

  const std::string copy = Edited(deck, {{1, 2, 3, 4}});
  ExpectSlide(copy, Rectangle(11, 22, 33, 44) + rest);
  for (const auto& [name, content] : parts) {
    EXPECT_EQ(PartOf(copy, name) == content, name != "ppt/1.xml") << name;
  }
}

TEST(PptxWriter, GivesAMovedPlaceholderItsWholeInheritedFrame) {
  const std::string turn = R"( rot="10800000" flipH="1")";
  ZipEntries parts = PartsOf({Sp(kFilled, TextBody(), kTitle)}, Rectangle(0, 0, 9, 9),
                             Sp(Transform(10, 20, 30, 40, turn), "", kTitle));
  ExpectSlide(Edited(Zipped(parts), {{}, {5, 0, 0, 0}}),
              Sp(Transform(15, 20, 30, 40, turn).append(kFilled), TextBody(), kTitle));

  parts["ppt/1.xml"] =
      Changed(parts["ppt/1.xml"], "xmlns:a",
              R"(xmlns:p="http://purl.oclc.org/ooxml/presentationml/main" xmlns:x)");
  EXPECT_THAT(PartOf(Edited(Zipped(parts), {{}, {5, 0, 0, 0}}), "ppt/1.xml"),
              HasSubstr(R"(<a:xfrm xmlns:a="http://purl.oclc.org/ooxml/drawingml/main")"));
}

TEST(PptxWriter, MovesAGroupByItsOwnOffset) {
  const auto group = [](int x, int y) {
    return Group(Transform(x, y, 200, 100, R"( rot="600000")", Members(0, 0, 70, 70)),
                 Rectangle(0, 0, 9, 9) + Rectangle(50, 50, 20, 20));
  };
  ExpectSlide(Edited(Zipped(PartsOf({group(100, 100)})), {{8, -3, 0, 0}, {8, -3, 0, 0}}),
              group(108, 97));
}

TEST(PptxWriter, MovesOneMemberOfATurnedGroup) {
  const std::string deck = Zipped(PartsOf(
      {Group(Transform(100, 100, 200, 100, R"( rot="5400000" flipH="1")", Members(0, 0, 100, 100)),
             Rectangle(0, 0, 20, 10) + Rectangle(80, 90, 20, 10))}));
  EXPECT_THAT(ElementsOf(deck), ElementsAre(IsAt(240, 210, 10, 40), IsAt(150, 50, 10, 40)));
  EXPECT_THAT(ElementsOf(Edited(deck, {{4, 6, 2, 8}})),
              ElementsAre(IsAt(244, 216, 12, 48), IsAt(150, 50, 10, 40)));
}

TEST(PptxWriter, KeepsWhatCannotBeResized) {
  const std::string oblique = R"( rot="600000")";
  const std::string deck =
      Zipped(PartsOf({Connector(Transform(10, 20, 30, 0)) + Rectangle(50, 50, 20, 10, oblique)},
                     Rectangle(0, 0, 9, 9)));
  const std::string copy = Edited(deck, {{5, 5, 0, 0}, {1, 0, 10, 4}, {0, 0, 6, 0}});
  ExpectSlide(copy, Connector(Transform(11, 22, 40, 0)) + Rectangle(53, 50, 20, 10, oblique));
  EXPECT_EQ(PartOf(copy, "layout.xml"), PartOf(deck, "layout.xml"));
}

TEST(PptxWriter, MovesEveryVersionOfAShape) {
  const auto versions = [](int x) {
    return Alternatives(Sp(Transform(x, 0, 9, 9), TextBody()), Rectangle(x, 1, 9, 9));
  };
  const std::string deck =
      Zipped(PartsOf({versions(10) + Alternatives(Rectangle(1, 2, 3, 4), "")}));
  EXPECT_THAT(ElementsOf(deck), ElementsAre(IsAt(10, 1, 9, 9), IsAt(1, 2, 3, 4)));
  ExpectSlide(Edited(deck, {{5, 0, 0, 0}}), versions(15) + Alternatives(Rectangle(1, 2, 3, 4), ""));
}

TEST(PptxWriter, StretchesATablesColumnsAndRows) {
  const std::string copy =
      Edited(Zipped(PartsOf({Table(Transform(0, 0, 200, 50))})), {{0, 0, -100, 50}});
  EXPECT_THAT(ElementsOf(copy), ElementsAre(IsAt(0, 0, 100, 100)));
  EXPECT_THAT(PartOf(copy, "ppt/1.xml"),
              HasSubstr(R"(w="476250"/><a:gridCol w="476250"/></a:tblGrid><a:tr h="952500">)"));
}

TEST(PptxWriter, PassesOverAShapeThatBecameNoElement) {
  const std::string far = Rectangle(20'000, 0, 9, 9);
  ExpectSlide(Edited(Zipped(PartsOf({far + Rectangle(0, 0, 9, 9)})), {{1, 0, 0, 0}}),
              far + Rectangle(1, 0, 9, 9));
}

TEST(PptxWriter, RefusesADeckThatHasChanged) {
  const std::string deck = Zipped(PartsOf({Rectangle(0, 0, 9, 9)}));
  for (const char* place : {"slide 1", "slide 2"}) {
    const SlideEdit edit{place, {kCanvas}, {kCanvas}};
    EXPECT_THAT(Outcome(EditDeck(deck, {&edit, 1})), HasSubstr("has changed since it was read"));
  }
}

}  // namespace
}  // namespace layoutenv::formats::pptx
