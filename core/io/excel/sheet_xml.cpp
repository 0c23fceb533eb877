#include "core/io/excel/sheet_xml.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>

#include "core/base/wording.hpp"
#include "core/io/excel/serial_dates.hpp"
#include "core/io/excel/xml_text.hpp"
#include "core/table/spelling.hpp"

namespace tenon::excel {

// In the order of `cellXfs` below.
enum class RenderedRows::Style : std::uint8_t {
  General,
  Header,
  Quoted,   // Stays text when someone edits the cell.
  Integer,  // General would show twelve digits as 1.23457E+11.
  Date,
  Time,
  LocalTimestamp,
  Timestamp,
};

namespace {

// Stands for a row's number. Escaped text never has it.
constexpr char kRowMark = '\1';
// Excel keeps 15 digits.
constexpr std::int64_t kLargestExcelInt = 999'999'999'999'999;

constexpr std::string_view kProlog = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";
constexpr std::string_view kMainSpace = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
constexpr std::string_view kRelationSpace =
    "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

constexpr std::string_view kStyles =
    R"(<numFmts count="4"><numFmt numFmtId="164" formatCode="yyyy\-mm\-dd"/>)"
    R"(<numFmt numFmtId="165" formatCode="hh:mm:ss"/><numFmt numFmtId="166" formatCode="yyyy\-mm\-dd\ hh:mm:ss"/>)"
    R"(<numFmt numFmtId="167" formatCode="yyyy\-mm\-dd\ hh:mm:ss&quot; UTC&quot;"/></numFmts>)"
    R"(<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>)"
    R"(<font><b/><sz val="11"/><name val="Calibri"/></font></fonts>)"
    R"(<fills count="2"><fill><patternFill patternType="none"/></fill>)"
    R"(<fill><patternFill patternType="gray125"/></fill></fills>)"
    R"(<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>)"
    R"(<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>)"
    R"(<cellXfs count="8"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>)"
    R"(<xf numFmtId="0" fontId="1" fillId="0" borderId="0" xfId="0" quotePrefix="1" applyFont="1"/>)"
    R"(<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0" quotePrefix="1"/>)"
    R"(<xf numFmtId="1" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>)"
    R"(<xf numFmtId="164" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>)"
    R"(<xf numFmtId="165" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>)"
    R"(<xf numFmtId="166" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>)"
    R"(<xf numFmtId="167" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/></cellXfs>)"
    R"(<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>)";

std::string contentTypes() {
  return std::format(
      R"({0}<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">)"
      R"(<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>)"
      R"(<Default Extension="xml" ContentType="application/xml"/>)"
      R"(<Override PartName="/xl/workbook.xml" ContentType="{1}.sheet.main+xml"/>)"
      R"(<Override PartName="/{2}" ContentType="{1}.worksheet+xml"/>)"
      R"(<Override PartName="/xl/styles.xml" ContentType="{1}.styles+xml"/></Types>)",
      kProlog, "application/vnd.openxmlformats-officedocument.spreadsheetml", kSheetPart);
}

std::string relationList(
    std::initializer_list<std::pair<std::string_view, std::string_view>> typesAndTargets) {
  std::string xml = std::format(
      R"({}<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">)", kProlog);
  int id = 0;
  for (const auto& [type, target] : typesAndTargets)
    xml += std::format(R"(<Relationship Id="rId{}" Type="{}/{}" Target="{}"/>)", ++id, kRelationSpace, type,
                       target);
  return xml + "</Relationships>";
}

std::string workbookXml(std::string_view sheetName, const CellRange& table) {
  std::string name;
  appendEscaped(name, sheetName);
  std::string nameInFormula;
  for (const char c : name) nameInFormula.append(c == '\'' ? 2 : 1, c);
  return std::format(
      R"({}<workbook xmlns="{}" xmlns:r="{}"><bookViews><workbookView/></bookViews>)"
      R"(<sheets><sheet name="{}" sheetId="1" r:id="rId1"/></sheets><definedNames>)"
      R"(<definedName name="_xlnm._FilterDatabase" localSheetId="0" hidden="1">'{}'!$A$1:${}${})"
      R"(</definedName></definedNames></workbook>)",
      kProlog, kMainSpace, kRelationSpace, name, nameInFormula, placeName({0, table.last.column}),
      table.last.row);
}

}  // namespace

RenderedRows::RenderedRows(const Schema& schema) : schema_(schema), widths_(schema.size()) {
  for (std::uint32_t column = 1; column <= schema.size(); ++column)
    letters_.push_back(placeName({0, column}));
}

void RenderedRows::addHeader() {
  constexpr std::size_t kFilterButtonWidth = 2;
  openRow();
  for (std::size_t c = 0; c < schema_.size(); ++c) {
    addText(c, schema_[c].name, Style::Header);
    widths_[c] += kFilterButtonWidth;
  }
  xml_ += "</row>";
}

void RenderedRows::add(const Batch& batch) {
  std::vector<SharedValues> columns;
  columns.reserve(batch.columns.size());
  for (const Column& column : batch.columns) columns.push_back(column.values());
  for (std::size_t row = 0; row < batch.rowCount; ++row) {
    openRow();
    try {
      for (std::size_t c = 0; c < columns.size(); ++c)
        if (!columns[c]->isNull(row)) addValue(c, *columns[c], row);
    } catch (Failure& failure) {
      failure.diagnostic.data = batch.locate(row);
      throw;
    }
    xml_ += "</row>";
  }
}

void RenderedRows::openRow() {
  ++rowCount_;
  xml_.append("<row r=\"").append(1, kRowMark).append("\">");
}

void RenderedRows::openCell(std::size_t column, Style style, std::size_t width) {
  widths_[column] = std::max(widths_[column], width);
  xml_.append("<c r=\"").append(letters_[column]).append({kRowMark, '"'});
  if (style != Style::General)
    xml_ += {' ', 's', '=', '"', static_cast<char>('0' + std::to_underlying(style)), '"'};
}

void RenderedRows::addValue(std::size_t column, const Values& values, std::size_t row) {
  constexpr std::size_t kGeneralWidth = 11;
  std::array<char, kLongestNumber> room{};
  if (values.type == Type::Bool) {
    openCell(column, Style::General, 0);
    xml_ += values.ints[row] != 0 ? R"( t="b"><v>1</v></c>)" : R"( t="b"><v>0</v></c>)";
  } else if (values.type == Type::Int) {
    const std::string_view digits(room.data(), spellInt(room.data(), values.ints[row]));
    if (values.ints[row] < -kLargestExcelInt || values.ints[row] > kLargestExcelInt)
      addText(column, digits, Style::Quoted);
    else
      addNumber(column, digits, Style::Integer, digits.size());
  } else if (values.type == Type::Double) {
    const std::string_view digits(room.data(), spellDouble(room.data(), values.doubles[row]));
    if (std::isfinite(values.doubles[row]))
      addNumber(column, digits, Style::General, std::min(digits.size(), kGeneralWidth));
    else if (!std::isnan(values.doubles[row]))
      addText(column, digits, Style::Quoted);
  } else if (const std::string_view text = values.texts[row]; !text.empty() && !addMoment(column, text)) {
    const bool looksOtherwise =
        std::string_view("=+-@'.0123456789").contains(text[0]) || classifyCell(text) == kBoolCell;
    addText(column, text, looksOtherwise ? Style::Quoted : Style::General);
  }
}

void RenderedRows::addNumber(std::size_t column, std::string_view digits, Style style, std::size_t width) {
  openCell(column, style, width);
  xml_.append("><v>").append(digits).append("</v></c>");
}

bool RenderedRows::addMoment(std::size_t column, std::string_view iso) {
  constexpr std::array kStyleOfForm{Style::Date, Style::Time, Style::LocalTimestamp, Style::Timestamp};
  constexpr std::array kShownWidths{10UZ, 8UZ, 19UZ, 23UZ};
  const Detail::Form form = schema_[column].detail.form;
  const auto moment = form == Detail::Form::Plain ? std::nullopt : parseExactMoment(iso);
  const auto serial = moment && moment->form == form ? toSerial(*moment) : std::nullopt;
  if (!serial) return false;
  const std::size_t index = std::to_underlying(form) - std::to_underlying(Detail::Form::Date);
  addNumber(column, doubleAsString(*serial), kStyleOfForm.at(index), kShownWidths.at(index));
  return true;
}

void RenderedRows::addText(std::size_t column, std::string_view text, Style style) {
  const std::size_t length = utf16Length(text);
  if (length > kLongestCell)
    throw Failure({.code = "too-large-for-excel",
                   .message = "A text in " + quote(schema_[column].name) + " has " +
                              countOf(length, "character") + ", and a cell in Excel holds at most " +
                              groupDigits(kLongestCell) + ".",
                   .remedy = "Shorten or drop the field, or write CSV or Parquet."});
  // Characters of three bytes are mostly East Asian, and twice as wide.
  openCell(column, style, (length + text.size()) / 2);
  const bool hasSpace = text.find_first_of(" \t\r\n") != std::string_view::npos;
  xml_ += hasSpace ? R"( t="inlineStr"><is><t xml:space="preserve">)" : R"( t="inlineStr"><is><t>)";
  appendEscaped(xml_, text);
  xml_ += "</t></is></c>";
}

std::string RenderedRows::numberedFrom(std::size_t firstRow) const {
  std::string numbered;
  numbered.reserve(xml_.size() * 5 / 4);
  std::string number;
  std::string_view rest = xml_;
  for (std::size_t mark = rest.find(kRowMark); mark != std::string_view::npos; mark = rest.find(kRowMark)) {
    // A cell's mark follows its letters.
    if (rest[mark - 1] == '"') number = std::to_string(firstRow++);
    numbered.append(rest.substr(0, mark)).append(number);
    rest.remove_prefix(mark + 1);
  }
  numbered += rest;
  return numbered;
}

std::string sheetOpening(const CellRange& table, std::span<const std::size_t> widths) {
  std::string xml = std::format(
      R"({}<worksheet xmlns="{}"><dimension ref="{}"/><sheetViews><sheetView tabSelected="1" workbookViewId="0">)"
      R"(<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews><cols>)",
      kProlog, kMainSpace, rangeName(table));
  for (std::size_t c = 0; c < widths.size(); ++c)
    xml += std::format(R"(<col min="{0}" max="{0}" width="{1}" customWidth="1"/>)", c + 1,
                       std::clamp(widths[c] + 2, 9UZ, 60UZ));
  return xml + "</cols><sheetData>";
}

std::string sheetClosing(const CellRange& table) {
  return std::format(R"(</sheetData><autoFilter ref="{}"/></worksheet>)", rangeName(table));
}

std::vector<ZipPart> workbookParts(std::string_view sheetName, const CellRange& table) {
  return {zipPartOf("[Content_Types].xml", contentTypes()),
          zipPartOf("_rels/.rels", relationList({{"officeDocument", "xl/workbook.xml"}})),
          zipPartOf("xl/workbook.xml", workbookXml(sheetName, table)),
          zipPartOf("xl/_rels/workbook.xml.rels",
                    relationList({{"worksheet", "worksheets/sheet1.xml"}, {"styles", "styles.xml"}})),
          zipPartOf("xl/styles.xml", std::format(R"({}<styleSheet xmlns="{}">{}</styleSheet>)", kProlog,
                                                 kMainSpace, kStyles))};
}

}  // namespace tenon::excel
