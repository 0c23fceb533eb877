#include "core/io/excel/sheet_parser.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>

#include "core/base/wording.hpp"
#include "core/io/excel/xml_parser.hpp"
#include "core/io/excel/xml_text.hpp"
#include "core/table/values.hpp"

namespace tenon::excel {
namespace {

constexpr std::size_t kMostMergedCells = 50'000'000;

template <class Number>
std::optional<Number> parseWhole(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc{} && end == text.end() ? std::optional(number) : std::nullopt;
}

// Joins the runs of a rich text, and leaves out its pronunciation guide.
class RichTextHandler : public XmlHandler {
 public:
  void open(std::string_view name, XmlAttributes /*attributes*/) override {
    if (name == "t" && !isInGuide_) textTarget = &text_;
    if (name == "rPh") isInGuide_ = true;
  }
  void close(std::string_view name) override {
    textTarget = nullptr;
    if (name == "rPh") isInGuide_ = false;
  }

 protected:
  std::string& text() { return text_; }

 private:
  std::string text_;
  bool isInGuide_ = false;
};

class SharedTextHandler final : public RichTextHandler {
 public:
  explicit SharedTextHandler(TextPool& pool) : pool_(pool) {}

  void close(std::string_view name) override {
    RichTextHandler::close(name);
    if (name != "si") return;
    unescape(text());
    pool_.add(text());
    text().clear();
  }

 private:
  TextPool& pool_;
};

class SheetHandler final : public RichTextHandler {
 public:
  SheetHandler(const ZipReader& archive, const WorkbookSettings& settings, Sheet& sheet)
      : archive_(archive), settings_(settings), sheet_(sheet) {}

  void open(std::string_view name, XmlAttributes attributes) override {
    if (!isInData_) {
      openOutsideData(name, attributes);
    } else if (name == "c") {
      openCell(attributes);
    } else if (name == "v") {
      if (type_ != "inlineStr") textTarget = &text();
    } else if (name == "f") {
      isFormula_ = true;
    } else if (name == "row") {
      const std::string_view number = attributes["r"];
      moveToRow(number.empty() ? place_.row + 1 : parseWhole<std::uint32_t>(number).value_or(0));
    } else {
      RichTextHandler::open(name, attributes);
    }
  }

  void close(std::string_view name) override {
    RichTextHandler::close(name);
    if (name == "c" && std::exchange(isInCell_, false)) closeCell();
    if (name == "sheetData") isInData_ = false;
  }

  // Libraries that cannot compute a formula save 0 as its result, and ask for a calculation.
  void unmaskPlaceholders() {
    if (hasRealResult_) return;
    for (const std::size_t cell : zeroResults_) sheet_.cells[cell].kind = Cell::Kind::Uncomputed;
  }

  std::vector<CellRange> takeTallMerges() { return std::move(tallMerges_); }

 private:
  void openOutsideData(std::string_view name, XmlAttributes attributes) {
    isInData_ = name == "sheetData";
    if (name != "mergeCell" && name != "autoFilter") return;
    const std::string ref(attributes["ref"]);
    const auto range = parseRange(ref.contains(':') ? ref : ref + ':' + ref);
    if (name == "autoFilter" && !sheet_.filtered) sheet_.filtered = range;
    if (name == "mergeCell" && range && range->last.row > range->first.row) tallMerges_.push_back(*range);
  }

  void moveToRow(std::uint32_t row) {
    if (row == 0 || row > kSheetRows) throw bad("a row that no sheet has");
    if (row < place_.row) throw bad("rows out of order");
    if (row > place_.row) place_ = {row, 0};
  }

  void openCell(XmlAttributes attributes) {
    const std::string_view name = attributes["r"];
    const auto place = name.empty() ? CellPlace{place_.row, place_.column + 1} : parsePlace(name);
    if (!place || place->column > kSheetColumns) throw bad("a cell that no sheet has");
    moveToRow(place->row);
    if (place->column <= place_.column) throw bad("cells out of order");
    place_.column = place->column;
    type_ = attributes["t"];
    style_ = parseWhole<std::size_t>(attributes["s"]).value_or(0);
    isInCell_ = true;
    isFormula_ = false;
    text().clear();
  }

  void closeCell() {
    std::optional<Cell> cell = readCell();
    if (!cell) return;
    if (isFormula_ && settings_.asksForCalculation && !hasRealResult_ && !text().empty()) {
      hasRealResult_ = text() != "0";
      zeroResults_.push_back(sheet_.cells.size());
    }
    cell->column = static_cast<std::uint16_t>(place_.column);
    cell->isMarkedText = format().marksText || format().shows == NumberFormat::Shows::Code;
    sheet_.cells.append(*cell);
    if (sheet_.rowEnds.empty() || sheet_.rowEnds.end()[-1].number != place_.row)
      sheet_.rowEnds.append({place_.row});
    Sheet::RowEnd& row = sheet_.rowEnds.end()[-1];
    row.hasFormula |= isFormula_;
    row.cellCount = sheet_.cells.size();
  }

  // Nothing for a blank one.
  std::optional<Cell> readCell() {
    if (type_ == "str" || type_ == "inlineStr") {
      unescape(text());
      return text().empty() ? std::nullopt : std::optional(textCell(text()));
    }
    std::string_view value = text();
    while (!value.empty() && static_cast<unsigned char>(value.front()) <= ' ') value.remove_prefix(1);
    while (!value.empty() && static_cast<unsigned char>(value.back()) <= ' ') value.remove_suffix(1);
    if (value.empty()) return isFormula_ ? std::optional(Cell{.kind = Cell::Kind::Uncomputed}) : std::nullopt;
    if (type_.empty() || type_ == "n") return numberCell(value);
    if (type_ == "b") return Cell{.kind = Cell::Kind::Bool, .bits = value == "1" || value == "true" ? 1 : 0};
    if (type_ == "e") return Cell{.kind = Cell::Kind::Error, .bits = sheet_.texts.add(value)};
    if (type_ == "d") return isoCell(value);
    if (type_ != "s") throw bad("a cell of the unknown type " + quote(type_));
    const std::int64_t shared = parseWhole<std::int64_t>(value).value_or(-1);
    if (shared < 0 || shared >= settings_.sharedTextCount) throw bad("a cell whose text is missing");
    return sheet_.texts[shared].empty() ? std::nullopt : std::optional(Cell{.bits = shared});
  }

  Cell textCell(std::string_view value) { return {.bits = sheet_.texts.add(value)}; }

  const NumberFormat& format() const {
    static const NumberFormat kGeneral;
    return style_ < settings_.formats.size() ? settings_.formats[style_] : kGeneral;
  }

  Cell numberCell(std::string_view value) {
    std::optional<std::int64_t> whole = parseWhole<std::int64_t>(value);
    const std::optional<double> number = whole ? static_cast<double>(*whole) : parseWhole<double>(value);
    if (!number || !std::isfinite(*number)) return textCell(value);
    if (!whole && *number == std::trunc(*number)) {
      if (std::abs(*number) <= kLargestExactInt)
        whole = static_cast<std::int64_t>(*number);
      else if (value.find_first_of(".eE") == std::string_view::npos)
        return textCell(value);  // A double would round these digits.
    }
    if (format().shows == NumberFormat::Shows::Code) {
      if (whole && *whole >= 0)
        return textCell(spellCode(static_cast<std::uint64_t>(*whole), format().codePattern));
    } else if (format().shows != NumberFormat::Shows::Number) {
      if (const auto moment = fromSerial(*number, settings_.epoch)) return serialCell(*number, *moment);
    }
    if (whole) return {.kind = Cell::Kind::Int, .bits = *whole};
    return {.kind = Cell::Kind::Double, .bits = std::bit_cast<std::int64_t>(*number)};
  }

  Cell serialCell(double serial, std::int64_t sinceEpoch) {
    const Moment clock{Detail::Form::Time, std::llrint(serial * kDayMilliseconds)};
    if (format().shows == NumberFormat::Shows::Duration) return textCell(spellMoment(clock));
    if (format().shows == NumberFormat::Shows::Time && serial >= 0 && clock.milliseconds < kDayMilliseconds)
      return {.kind = Cell::Kind::Moment, .form = clock.form, .bits = clock.milliseconds};
    return dateCell(sinceEpoch);
  }

  Cell isoCell(std::string_view value) {
    const auto moment = parseMoment(value);
    if (!moment) return textCell(value);
    if (moment->form != Detail::Form::Time && format().shows != NumberFormat::Shows::Number)
      return dateCell(moment->milliseconds);
    return {.kind = Cell::Kind::Moment, .form = moment->form, .bits = moment->milliseconds};
  }

  // A time of day that the format hides is kept.
  Cell dateCell(std::int64_t milliseconds) const {
    Cell cell{.kind = Cell::Kind::Moment, .form = Detail::Form::LocalTimestamp, .bits = milliseconds};
    if (format().shows == NumberFormat::Shows::Timestamp) cell.form = Detail::Form::Timestamp;
    if (format().shows == NumberFormat::Shows::Date && milliseconds % kDayMilliseconds == 0)
      cell.form = Detail::Form::Date;
    return cell;
  }

  Failure bad(const std::string& what) const {
    return archive_.damaged("the sheet " + quote(sheet_.name) + " has " + what, place_.row);
  }

  const ZipReader& archive_;
  const WorkbookSettings& settings_;
  Sheet& sheet_;

  std::vector<CellRange> tallMerges_;
  std::vector<std::size_t> zeroResults_;
  bool hasRealResult_ = false;
  bool isInData_ = false;

  CellPlace place_;
  std::string type_;
  std::size_t style_ = 0;
  bool isInCell_ = false;
  bool isFormula_ = false;
};

void repeatMergedCells(const ZipReader& archive, std::vector<CellRange> merges, Sheet& sheet) {
  struct Repeat {
    Cell cell;
    std::uint32_t lastRow = 0;
  };
  std::ranges::sort(merges, {}, [](const CellRange& merge) { return merge.first.row; });
  auto merge = merges.begin();
  std::map<std::uint32_t, Repeat> repeats;
  Buffer<Cell> filled;
  Sheet::RowEnd* end = sheet.rowEnds.begin();
  for (const Row& row : sheet.rowsIn()) {
    std::erase_if(repeats, [&](const auto& repeat) { return repeat.second.lastRow < row.number; });
    auto own = row.cells.begin();
    for (const auto& [column, repeat] : repeats) {
      for (; own != row.cells.end() && own->column < column; ++own) filled.append(*own);
      if (own == row.cells.end() || own->column != column) filled.append(repeat.cell);
    }
    for (; own != row.cells.end(); ++own) filled.append(*own);
    (end++)->cellCount = filled.size();
    if (filled.size() > sheet.cells.size() + kMostMergedCells)
      throw archive.fault("too-large",
                          "Merged cells cover more than " + countOf(kMostMergedCells, "cell") + ".",
                          "Unmerge them.", row.number);

    for (; merge != merges.end() && merge->first.row <= row.number; ++merge) {
      const auto cell = std::ranges::lower_bound(row.cells, merge->first.column, {}, &Cell::column);
      if (merge->first.row == row.number && cell != row.cells.end() && cell->column == merge->first.column)
        repeats[merge->first.column] = {*cell, merge->last.row};
    }
  }
  sheet.cells = std::move(filled);
}

}  // namespace

TextPool parseSharedTexts(ZipReader& archive, const std::string& part) {
  TextPool pool;
  SharedTextHandler handler(pool);
  parseXml(archive, part, handler);
  return pool;
}

void parseSheet(ZipReader& archive, const std::string& part, const WorkbookSettings& settings, Sheet& sheet) {
  SheetHandler handler(archive, settings, sheet);
  parseXml(archive, part, handler);
  handler.unmaskPlaceholders();
  if (auto merges = handler.takeTallMerges(); !merges.empty())
    repeatMergedCells(archive, std::move(merges), sheet);
}

}  // namespace tenon::excel
