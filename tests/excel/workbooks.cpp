#include "tests/excel/workbooks.hpp"

#include <zip.h>

#include <array>
#include <format>

namespace tenon::test {
namespace {

constexpr const char* kSpaces =
    R"(xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main" )"
    R"(xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships")";

std::string relations(const std::vector<std::pair<std::string, std::string>>& targets) {
  std::string xml = R"(<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">)";
  int id = 0;
  for (const auto& [type, target] : targets)
    xml += std::format(R"(<Relationship Id="rId{}" Target="{}" )"
                       R"(Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/{}"/>)",
                       ++id, target, type);
  return xml + "</Relationships>";
}

std::string stylesOf(const QStringList& formats) {
  std::string custom;
  std::string styles = R"(<xf numFmtId="0"/>)";
  int nextId = 164;
  for (const QString& format : formats) {
    const bool isBuiltIn = format.toInt() > 0;
    const int id = isBuiltIn ? format.toInt() : nextId++;
    if (!isBuiltIn)
      custom +=
          std::format(R"(<numFmt numFmtId="{}" formatCode="{}"/>)", id, format.toHtmlEscaped().toStdString());
    styles += std::format(R"(<xf numFmtId="{}"/>)", id);
  }
  return std::format(R"(<styleSheet {}><numFmts>{}</numFmts><cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>)"
                     "<cellXfs>{}</cellXfs></styleSheet>",
                     kSpaces, custom, styles);
}

std::string describeFields(const Schema& schema) {
  constexpr std::array kForms{"", "", "", "date", "time", "local-timestamp", "timestamp"};
  std::string text;
  for (const Field& field : schema)
    text += std::format("{}{}:{}", text.empty() ? "" : " ", field.name,
                        field.detail.form == Detail::Form::Plain
                            ? typeName(field.type)
                            : kForms.at(std::to_underlying(field.detail.form)));
  return text;
}

std::string describeFindings(const std::vector<Finding>& findings) {
  std::string text;
  for (const Finding& finding : findings)
    if (finding.option != "sheet" ? !finding.isUsual || finding.doubt
                                  : std::get<std::string>(finding.value) != "Data")
      text +=
          std::format("{}{}={}{}", text.empty() ? "" : " ", finding.option,
                      std::visit([](const auto& value) { return std::format("{}", value); }, finding.value),
                      finding.doubt ? "?" : "");
  return text;
}

}  // namespace

ZipParts workbookOf(const std::string& rows, const std::string& afterRows, const QStringList& formats) {
  return {
      {"_rels/.rels", relations({{"officeDocument", "xl/workbook.xml"}})},
      {"xl/_rels/workbook.xml.rels", relations({{"worksheet", "worksheets/sheet1.xml"},
                                                {"worksheet", "/xl/worksheets/sheet2.xml"},
                                                {"worksheet", "../xl/worksheets/sheet3.xml"},
                                                {"styles", "styles.xml"},
                                                {"sharedStrings", "sharedStrings.xml"}})},
      {"xl/workbook.xml",
       std::format(R"(<workbook {}><sheets><sheet name="Data" r:id="rId1"/></sheets></workbook>)", kSpaces)},
      {"xl/styles.xml", stylesOf(formats)},
      {kFirstSheet,
       std::format("<worksheet {}><sheetData>{}</sheetData>{}</worksheet>", kSpaces, rows, afterRows)}};
}

std::string rowsOfGrid(const QString& grid) {
  std::string xml;
  for (const QString& row : grid.split('/')) {
    xml += "<row>";
    for (const QString& cell : row.split(',')) {
      bool isNumber = false;
      cell.toDouble(&isNumber);
      const std::string text = cell.sliced(cell.startsWith('\'') ? 1 : 0).toStdString();
      if (cell.isEmpty())
        xml += "<c/>";
      else if (isNumber || cell.startsWith('#'))
        xml += std::format(R"(<c t="{}"><v>{}</v></c>)", isNumber ? "n" : "e", text);
      else
        xml += std::format(R"(<c t="inlineStr"><is><t>{}</t></is></c>)", text);
    }
    xml += "</row>";
  }
  return xml;
}

void replaceAll(std::string& text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
}

void writeZip(const std::filesystem::path& path, const ZipParts& parts) {
  zip_t* archive = zip_open(path.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
  for (const auto& [name, bytes] : parts)
    zip_file_add(archive, name.c_str(), zip_source_buffer(archive, bytes.data(), bytes.size(), 0), 0);
  if (zip_close(archive) != 0) qFatal("%s", zip_strerror(archive));
}

std::string readZipPart(const std::filesystem::path& path, const std::string& part) {
  const std::unique_ptr<zip_t, void (*)(zip_t*)> archive(
      zip_open(path.c_str(), ZIP_RDONLY | ZIP_CHECKCONS, nullptr), zip_discard);
  zip_stat_t listed;
  if (!archive || zip_stat(archive.get(), part.c_str(), 0, &listed) != 0) return "(missing)";
  std::string bytes(listed.size, '\0');
  zip_file_t* file = zip_fopen(archive.get(), part.c_str(), 0);
  zip_fread(file, bytes.data(), bytes.size());
  zip_fclose(file);
  return bytes;
}

Reading readWorkbook(Workspace& workspace, const std::string& options) {
  const Request request = workspace.request(
      "pipeline:\n  transforms:\n    - {type: ReadFromExcel, config: {path: in.xlsx, " + options + "}}\n");
  const Analysis analysis = workspace.engine.check(request).value();
  const StepReport& report = analysis.steps.at(0);
  return {workspace.rows(request), describeFields(report.schema.value_or(Schema())),
          describeFindings(report.findings),
          analysis.diagnostics.empty() ? "" : analysis.diagnostics[0].message};
}

Reading readWorkbook(const ZipParts& parts, const std::string& options) {
  Workspace workspace;
  writeZip(workspace.path("in.xlsx"), parts);
  return readWorkbook(workspace, options);
}

}  // namespace tenon::test
